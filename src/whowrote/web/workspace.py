"""All that the server remembers: the texts, the running job and the last answer. It is kept in memory only."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

from whowrote.corpus import Corpus, read_corpus
from whowrote.errors import InputError
from whowrote.storage import RESOURCES
from whowrote.web import text_lists
from whowrote.web.jobs import Job
from whowrote.web.questions import Form, Outcome, answer
from whowrote.web.uploads import Upload, read_upload

ROLES = ("known", "questioned", "reference")


class Workspace:
    def __init__(self, cache: bool) -> None:
        self.cache = cache
        self._lock = threading.Lock()
        self._job: Job | None = None
        self._revision = 0
        """Rises with each change of the texts, so that the page can tell an old table or answer."""
        self._answered = 0
        self.clear()

    def clear(self) -> None:
        with self._lock:
            self._require_idle()
            self.lists = {role: Corpus((), name=f"the {role} texts") for role in ROLES}
            self.outcome: Outcome | None = None
            self._job = None
            self._revision += 1

    def add(self, role: str, upload: Upload, encoding: str | None) -> None:
        self._start(role, lambda: self._add(role, read_upload(upload, role == "known", encoding)))

    def add_example(self) -> None:
        def work() -> None:
            for role in "known", "questioned":
                self._add(role, read_corpus(RESOURCES / "demo" / role, authored=role == "known"))

        self._start("known", work)

    def change(self, role: str, changed: Callable[[Corpus], Corpus]) -> None:
        with self._lock:
            self._require_idle()
            self._put(role, changed(self.lists[role]))
            self._job = None

    def ask(self, choices: Mapping[str, str]) -> None:
        def work() -> None:
            self.outcome = None
            form = Form(**self.lists, choices=choices, cache=self.cache)
            self.outcome, self._answered = answer(form), self._revision

        self._start("question", work)

    def cancel(self, wait_seconds: float = 0) -> None:
        if self._job:
            self._job.cancel(wait_seconds)

    def state(self) -> dict[str, Any]:
        job = self._job and self._job.to_dict()  # First, so that a finished job is never shown without its result.
        outcome = self.outcome and self.outcome.to_dict() | {"stale": self._answered != self._revision}
        return {"revision": self._revision, "job": job, "outcome": outcome}

    def _add(self, role: str, new: Corpus) -> None:
        self._put(role, text_lists.added(self.lists[role], new))

    def _put(self, role: str, corpus: Corpus) -> None:
        self.lists[role] = corpus
        self._revision += 1

    def _start(self, place: str, work: Callable[[], None]) -> None:
        with self._lock:
            self._require_idle()
            self._job = Job(place, work)

    def _require_idle(self) -> None:
        if self._job and self._job.status == "running":
            raise InputError("whowrote is still at work. Wait for it, or cancel it.")
