"""spaCy's trained pipelines on this machine: finding, fetching, installing and removing them."""

import json
import shutil
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from whowrote.corpus import language_name
from whowrote.errors import InputError, brief_cause
from whowrote.progress import log, stage
from whowrote.storage import cache_folder, scratch_folder

_LICENSED = {
    "MIT": "de en nb zh",
    "CC BY-SA 4.0": "da fi hr ja ko lt mk nl pt ro sl sv",
    "GNU GPL 3.0": "ca es pl",
    "LGPL-LR": "fr",
    "CC BY-NC-SA 3.0": "el it",
}
LICENCES = {language: licence for licence, languages in _LICENSED.items() for language in languages.split()}
"""As each pipeline's own meta.json has it. conda-forge's index calls them all MIT, which is wrong."""
LANGUAGES = tuple(sorted(LICENCES))
_TOKENISERS = {"ja": "sudachipy", "zh": "spacy_pkuseg"}
_SPACY_SERIES = "3.8"


@dataclass(frozen=True)
class Pipeline:
    language: str
    name: str
    version: str
    licence: str
    path: Path

    @classmethod
    def at(cls, path: Path) -> "Pipeline":
        meta = json.loads((path / "meta.json").read_text("utf-8"))
        return cls(meta["lang"], f"{meta['lang']}_{meta['name']}", meta["version"], meta.get("license", ""), path)


def pipeline_name(language: str) -> str:
    return f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}_md"


def terms(licence: str) -> str:
    """
    >>> terms("CC BY-NC-SA 3.0")
    'licence: CC BY-NC-SA 3.0, which forbids commercial use'
    """
    return f"licence: {licence or 'not stated'}" + (", which forbids commercial use" if "-NC" in licence else "")


def lacks_tokeniser(language: str) -> bool:
    return language in _TOKENISERS and find_spec(_TOKENISERS[language]) is None


def installed() -> dict[str, Pipeline]:
    return {path.parent.name: Pipeline.at(path.parent) for path in sorted(_folder().glob("[a-z]*/meta.json"))}


def pipeline_for(language: str) -> Pipeline | None:
    """The language's pipeline, fetched if need be, or None if it has none."""
    if lacks_tokeniser(language):
        return None
    return installed().get(language) or (fetch(language) if language in LANGUAGES else None)


def fetch(language: str) -> Pipeline:
    if language not in LANGUAGES:
        raise InputError(
            f"There is no pipeline to fetch for {language_name(language)}, only for {', '.join(LANGUAGES)}. "
            "Install one from a file, or give the texts as CoNLL-U."
        )
    with _workshop() as workshop:
        try:
            archive = _run_until_interrupted(_download(language, workshop))
        except Exception as error:  # py-rattler's errors share no base class.
            raise InputError(
                f"The {language_name(language)} parser, {pipeline_name(language)}, is needed and could not be fetched "
                f"({brief_cause(error)}). Check the network, install "
                "it from a file with `whowrote models get FILE`, or use --method surface, which needs no parser."
            ) from error
        pipeline = install(archive, replace=False)
    if pipeline.licence != LICENCES[language]:
        log.warning(f"This release of {pipeline.name} has other terms ({terms(pipeline.licence)}).")
    return pipeline


def _run_until_interrupted(work: Coroutine[None, None, Path]) -> Path:
    """In a thread of its own, since a notebook's thread already runs an event loop."""
    import asyncio

    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(work)
        try:
            return thread.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)  # Or Ctrl-C would wait for the whole download.


async def _download(language: str, folder: Path) -> Path:
    import hashlib

    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer

    wanted = f"spacy-model-{pipeline_name(language)} {_SPACY_SERIES}.*"
    found = await Gateway(cache_dir=folder / "index").query(["conda-forge"], ["noarch"], [wanted], recursive=False)
    records = [record for records in found for record in records]
    if not records:
        raise LookupError("conda-forge does not list it")
    record = max(records)
    log.info(f"Fetching {pipeline_name(language)} ({(record.size or 0) / 1e6:.0f} MB, {terms(LICENCES[language])})")
    archive, digest = folder / record.file_name, hashlib.sha256()
    with archive.open("wb") as file, stage(f"Fetching {pipeline_name(language)}", record.size) as advance:

        class Sink:
            def write(self, chunk: bytes) -> int:
                digest.update(chunk)
                advance(len(chunk))
                return file.write(chunk)

        await download_to_writer(Client(), record.url, Sink())
    if digest.digest() != record.sha256:
        raise ValueError("its checksum is wrong")
    return archive


def install(source: Path, replace: bool = True) -> Pipeline:
    """Install from a pipeline's folder or its .conda, .whl, .zip or .tar.gz file."""
    with _workshop() as workshop:
        unpacked = workshop / "unpacked"
        try:
            _unpack(source, unpacked)
            folder = min(unpacked.rglob("config.cfg"), key=lambda path: len(path.parts)).parent
            pipeline = Pipeline.at(folder)
        except Exception as error:  # Each kind of archive fails in its own way.
            raise InputError(
                f"{source} is not a spaCy pipeline. Give its folder, or its .conda, .whl or .tar.gz file."
            ) from error
        if not (pipeline.language.isalpha() and (folder / "parser").is_dir()):
            raise InputError(f"{source} has no dependency parser. Use a core pipeline, such as {pipeline_name('en')}.")
        target = _folder() / pipeline.language
        if replace and target.exists():
            target.rename(workshop / "replaced")
        try:
            folder.rename(target)
        except OSError:
            if not target.exists():  # Otherwise another run has just installed it.
                raise
    return Pipeline.at(target)


def _unpack(source: Path, target: Path) -> None:
    if source.is_dir():
        shutil.copytree(source, target)
    elif source.suffix == ".conda":
        from rattler.package_streaming import extract

        extract(source, target)
    elif source.suffix in (".whl", ".zip"):
        shutil.unpack_archive(source, target, "zip")
    else:
        shutil.unpack_archive(source, target, filter="data")


def remove(language: str) -> Pipeline:
    if (pipeline := installed().get(language)) is None:
        raise InputError(f"No {language_name(language)} pipeline is installed. See `whowrote models list`.")
    with _workshop() as workshop:
        pipeline.path.rename(workshop / "removed")
    return pipeline


def _folder() -> Path:
    return cache_folder("pipelines")


def _workshop() -> AbstractContextManager[Path]:
    """A scratch folder beside the pipelines, so that one appears or goes in a single rename."""
    return scratch_folder(_folder())
