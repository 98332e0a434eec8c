"""Translates texts into English on this machine, sentence by sentence, with CTranslate2."""

import hashlib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from whowrote.corpus import UNKNOWN_LANGUAGE, Text, clean, cut, language_name
from whowrote.errors import InputError, brief_cause, require_extra
from whowrote.grammar.cache import TextCache
from whowrote.parallel import cores, thread_map
from whowrote.progress import log
from whowrote.storage import cache_folder, scratch_folder

TRANSLATION_VERSION = 1
"""Raise this whenever the same model would give other translations, so that cached ones are not used."""
PIECE_CHARACTERS = 3_000
SENTENCE_CHARACTERS = 300
"""Longer sentences are cut, since the models drop the end of a long input."""
# Languages that opus-mt serves through a model of their family.
_FAMILIES = {"el": "grk", "hr": "zls", "lt": "tc-big-lt", "nb": "gmq", "pt": "roa", "ro": "roa", "sl": "zls"}
# A full stop after an initial, a number or a short title (z. B., 3. Mai, Dr.) ends no sentence.
_BOUNDARY = re.compile(r"(?:(?<!\b\w)(?<!\b\d\d)(?<!\b[A-Z][a-z])\.|[!?…؟।])[\"'“”’«»)]* |[。！？][」』”]?")


def translate_texts(texts: Sequence[Text], model: str | None = None, cache: bool = True) -> list[Text]:
    """The texts in English. `model` is a name on Hugging Face or a folder; the default is the language's opus-mt."""
    if unknown := [text.id for text in texts if text.language in ("", UNKNOWN_LANGUAGE)]:
        raise InputError(f"{unknown[0]} cannot be translated, since its language is unclear. Give it with --language.")
    translated = list(texts)
    for language in sorted({text.language for text in texts} - {"en"}):
        name = model or default_model(language)
        pieces = {i: _parts(text.text, PIECE_CHARACTERS) for i, text in enumerate(texts) if text.language == language}
        english = TextCache(cache).results(
            f"{_identity(name)} {language} translation {TRANSLATION_VERSION}",
            (piece for parts in pieces.values() for piece in parts),
            partial(_translate, name, language),
            f"Translating {language_name(language)}",
        )
        for index, group in pieces.items():
            joined = clean(" ".join(english[piece].decode() for piece in group))
            translated[index] = replace(texts[index], text=joined, language="en", sentences=None)
    return translated


def default_model(language: str) -> str:
    return f"Helsinki-NLP/opus-mt-{_FAMILIES.get(language, language)}-en"


def split_sentences(text: str) -> list[str]:
    """
    >>> split_sentences("Dr. Ott kam am 3. Mai. „Wer da?“ rief sie. Niemand!")
    ['Dr. Ott kam am 3. Mai.', '„Wer da?“ rief sie.', 'Niemand!']
    """
    ends = [match.end() for match in _BOUNDARY.finditer(text) if not text[match.end() : match.end() + 1].islower()]
    return [
        part for start, end in pairwise([0, *ends, len(text)]) for part in _parts(text[start:end], SENTENCE_CHARACTERS)
    ]


def _parts(text: str, characters: int) -> list[str]:
    return [part for start, end in cut(text, math.ceil(len(text) / characters)) if (part := text[start:end].strip())]


def _identity(name: str) -> str:
    """A model in a folder is another model once its files change."""
    if not (folder := Path(name)).is_dir():
        return name
    return f"{folder.resolve()} {max((file.stat().st_mtime_ns for file in folder.iterdir()), default=0)}"


def _translate(name: str, language: str, pieces: list[str]) -> Iterator[dict[str, bytes]]:
    for module in ("ctranslate2", "transformers", "torch", "sentencepiece"):
        require_extra(module, "translate", "Translation")
    from ctranslate2 import Translator
    from transformers import AutoConfig, AutoTokenizer

    folder = _converted(name)
    tokenizer = AutoTokenizer.from_pretrained(folder / "tokenizer")
    instructed = AutoConfig.from_pretrained(folder / "tokenizer").model_type == "t5"
    prompt = f"translate {language_name(language)} to English: " if instructed else ""
    translator = Translator(str(folder / "weights"), inter_threads=cores(), intra_threads=1)

    def translate(piece: str) -> dict[str, bytes]:
        # A batch holds one piece's sentences alone: padding moves the last digits, and with them a word now and then.
        sources = [tokenizer.convert_ids_to_tokens(tokenizer.encode(prompt + part)) for part in split_sentences(piece)]
        results = translator.translate_batch(sources, max_batch_size=16, max_input_length=512)
        targets = (tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results)
        return {piece: " ".join(str(tokenizer.decode(ids, skip_special_tokens=True)) for ids in targets).encode()}

    return thread_map(translate, pieces)


def _converted(name: str) -> Path:
    """The model in CTranslate2's format, with its tokenizer. It appears in the cache folder whole or not at all."""
    from ctranslate2.converters import TransformersConverter
    from transformers import AutoConfig, AutoTokenizer

    label = re.sub(r"\W+", "-", Path(name).name)[:60]
    digest = hashlib.blake2b(f"int8\n{_identity(name)}".encode(), digest_size=20).hexdigest()
    target = cache_folder("translators") / f"{label}-{digest[:12]}"
    if target.exists():
        return target
    log.info(f"Fetching and converting the translation model {name}. This is done once.")
    with scratch_folder(target.parent) as workshop:
        draft = workshop / "model"
        try:
            config = AutoConfig.from_pretrained(name, trust_remote_code=False)
            if config.model_type not in ("marian", "t5"):
                raise ValueError(f"it is a {config.model_type} model")
            config.save_pretrained(draft / "tokenizer")
            AutoTokenizer.from_pretrained(name, trust_remote_code=False).save_pretrained(draft / "tokenizer")
            TransformersConverter(name).convert(str(draft / "weights"), quantization="int8")
            draft.rename(target)
        except Exception as error:  # Those of the hub, the files and the converter share no base class.
            if not target.exists():  # Otherwise another run has just converted it.
                raise InputError(
                    f"The translation model {name} could not be fetched or converted ({brief_cause(error)}). Check "
                    "the network, or give a Marian (opus-mt) or T5 model's name or folder with --translation-model."
                ) from error
    return target
