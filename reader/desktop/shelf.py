"""The documents that windows have open, and the files that are on their way in."""

import hashlib
import secrets
import textwrap
import threading
from collections.abc import Callable
from pathlib import Path

from reader.desktop.document import CLOSED, Document
from reader.desktop.store import Recent, Store
from reader.documents.limits import EMPTY, LARGEST_DOCUMENT_BYTES, TOO_BIG
from reader.errors import InputError

MOST_DOCUMENTS = 8
MOST_UPLOADS = 2
TITLE_CHARACTERS = 60
GONE = "We cannot find this file. It may have moved."


def _key(source: bytes | Path) -> str:
    if isinstance(source, bytes):
        return hashlib.sha256(source).hexdigest()
    try:
        # A pipe or a device would never end.
        if not source.is_file():
            raise InputError(GONE)
        if source.stat().st_size > LARGEST_DOCUMENT_BYTES:
            raise InputError(TOO_BIG)
        with source.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"Cannot read the file: {error.strerror}.") from error


class Shelf:
    """Handles are random and never listed, so what one person has open is not shown to the next."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._documents: dict[str, Document] = {}
        self._closing: dict[str, threading.Timer] = {}
        self._uploads: dict[str, bytearray] = {}

    def receive(self, upload: str, data: bytes) -> str:
        """A file comes in pieces, because the host takes only small requests. An empty `upload` starts one."""
        with self._lock:
            held = self._take(upload) if upload else bytearray()
            held += data
            if len(held) > LARGEST_DOCUMENT_BYTES:
                raise InputError(TOO_BIG)
            self._uploads[upload := upload or secrets.token_hex(16)] = held
            if len(self._uploads) > MOST_UPLOADS:
                del self._uploads[next(iter(self._uploads))]
        return upload

    def _take(self, upload: str) -> bytearray:
        if (held := self._uploads.pop(upload, None)) is None:
            raise InputError(CLOSED)
        return held

    def received(self, upload: str) -> bytes:
        with self._lock:
            return bytes(self._take(upload))

    def reopen(self, key: str, cancelled: Callable[[], bool]) -> str:
        recent = next((recent for recent in self._store.recents() if recent.key == key), None)
        if recent is None or not (path := self._store.source(recent)).is_file():
            raise InputError(GONE)
        return self.open(path if recent.path else path.read_bytes(), recent.name, True, cancelled)

    def open(self, source: bytes | Path, name: str, remember: bool, cancelled: Callable[[], bool]) -> str:
        """Returns its handle. Without a name, it is called after its first words."""
        document = Document(source, Recent(_key(source), name, name, "" if isinstance(source, bytes) else str(source)))
        if (first := document.part(0, cancelled)) is None:
            raise InputError(document.error or EMPTY)
        if not name:
            words = " ".join((first.blocks[0].texts or ["Text"])[0].split())
            document.recent.title = textwrap.shorten(words, TITLE_CHARACTERS, placeholder="…")
        if remember:
            document.recent = self._store.remember(document.recent, source)
        with self._lock:
            self._documents[handle := secrets.token_hex(16)] = document
            oldest = list(self._documents)[:-MOST_DOCUMENTS]
        for old in oldest:
            self.close(old)
        return handle

    def get(self, handle: str) -> Document:
        with self._lock:
            if handle not in self._documents:
                raise InputError(CLOSED)
            document = self._documents[handle] = self._documents.pop(handle)
            if timer := self._closing.pop(handle, None):
                timer.cancel()
        return document

    def close_unless_used(self, handle: str, seconds: float) -> None:
        """Its page has gone, but may only be reloading."""
        self.get(handle)
        timer = self._closing[handle] = threading.Timer(seconds, self.close, [handle])
        timer.start()

    def close(self, handle: str) -> None:
        with self._lock:
            document = self._documents.pop(handle, None)
            self._closing.pop(handle, None)
        if document:
            document.close()
