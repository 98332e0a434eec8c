"""Keyed pseudonyms: the same for one name under one key, and not to be undone by guessing names."""

import hmac
import os
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from whowrote.errors import InputError
from whowrote.storage import cache_folder, input_path, scratch_folder

MIN_KEY_BYTES = 16
# u/name, /user/name and the profile r/u_name. Markdown may escape the underscores.
_MENTION = re.compile(r"((?<![a-z0-9])(?:u/|r/u\\?_)|/user/)((?:[a-z0-9_-]|\\_){3,})", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Pseudonyms:
    key: bytes = field(repr=False)

    @classmethod
    def from_file(cls, path: Path | None = None) -> "Pseudonyms":
        """With no path, the key is this user's own, made on first use."""
        try:
            path = input_path(path or _own_key())
            with path.open("rb") as file:
                key = file.read(4096).strip()
        except OSError as error:
            raise InputError(f"Cannot read the key {error.filename}: {error.strerror}. Check --key-file.") from error
        if len(key) < MIN_KEY_BYTES:
            raise InputError(f"The key in {path} is too short. Give it at least {MIN_KEY_BYTES} random characters.")
        return cls(key)

    def code(self, kind: str, value: str) -> str:
        return hmac.digest(self.key, f"{kind} {value.lower()}".encode(), "sha256").hex()[:16]

    def user(self, name: str) -> str:
        return "user-" + self.code("user", name)

    def subreddit(self, name: str) -> str:
        """A user's profile is a subreddit that bears their name."""
        return "u_" + self.user(name[2:]) if name.startswith("u_") else name

    def text(self, text: str) -> str:
        if "/" not in text:
            return text
        return _MENTION.sub(lambda match: match[1] + self.user(match[2].replace("\\", "")), text)


def _own_key() -> Path:
    path = cache_folder("keys") / "reddit.key"
    if not path.exists():
        # A link, unlike a rename, fails if another run has just made the key.
        with scratch_folder(path.parent) as scratch, suppress(FileExistsError):
            (draft := scratch / path.name).touch(mode=0o600)
            draft.write_text(secrets.token_hex(32))
            os.link(draft, path)
    return path
