"""Encrypts what is derived from a text under a key that only the text itself gives."""

import hashlib

from nacl.exceptions import CryptoError
from nacl.secret import SecretBox


class Seal:
    """A name to store a result under, and a key to lock it with. Both are parts of one hash of `source`, so the name
    says nothing of the key.

    >>> locked = Seal("the whole letter").lock(b"its trees")
    >>> Seal("the whole letter").unlock(locked), Seal("another letter").unlock(locked)
    (b'its trees', None)
    """

    def __init__(self, source: str) -> None:
        digest = hashlib.blake2b(source.encode(errors="surrogatepass")).digest()
        self.name = digest[:20]
        self._box = SecretBox(digest[-SecretBox.KEY_SIZE :])

    def lock(self, result: bytes) -> bytes:
        return bytes(self._box.encrypt(result))

    def unlock(self, locked: bytes) -> bytes | None:
        """None where it was damaged, or locked under another source."""
        try:
            return self._box.decrypt(locked)
        except CryptoError:
            return None
