"""An open document. It is read no further than the window has asked, so a book opens as quickly as a leaflet."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from reader.admin import SettingsError, read_settings
from reader.desktop.parts import Part, parts_of
from reader.desktop.store import Recent
from reader.documents import Block, open_document
from reader.documents.language import main_language
from reader.errors import Cancelled, PlainreadError
from reader.host.exchange import INTERNAL_ERROR
from reader.results import Paragraph

if TYPE_CHECKING:
    from reader.simplifier import Simplifier

MOST_REWRITES = 5000
# Later pictures leave only their descriptions.
MOST_PICTURE_BYTES = 300_000_000
POLL_SECONDS = 0.05
CLOSED = "This text is closed. Open it again."
PASTED_NAME = "pasted.txt"
# PDFium must not be entered by two threads, even for different files.
_READING = threading.Lock()


class Document:
    def __init__(self, source: bytes | Path, recent: Recent) -> None:
        self.recent = recent
        self.blocks: list[Block] = []
        self.parts: list[Part] = []
        self.complete = False
        self.error = ""  # Why it ends early.
        # By level and text, and the language that the administrator had locked.
        self._rewrites: dict[tuple[str, str, str | None], Paragraph] = {}
        self._rewrites_lock = threading.Lock()
        self._source = open_document(source, recent.name or PASTED_NAME)
        self._unread = parts_of(self._kept())

    @cached_property
    def language(self) -> str:
        """By its first part, which was read when it opened."""
        default = None
        with suppress(SettingsError):
            default = read_settings().language
        return main_language(self.parts[0].blocks, default)

    def _kept(self) -> Iterator[Block]:
        picture_bytes = 0
        for block in self._source:
            picture_bytes += len(block.image)
            self.blocks.append(block if picture_bytes <= MOST_PICTURE_BYTES else replace(block, image=b""))
            yield self.blocks[-1]

    def part(self, number: int, cancelled: Callable[[], bool]) -> Part | None:
        """None past the end."""
        while number >= len(self.parts) and not self.complete:
            if cancelled():
                raise Cancelled
            if _READING.acquire(timeout=POLL_SECONDS):
                try:
                    self.parts.append(next(self._unread))
                except StopIteration:
                    self.complete = True
                except Exception as error:
                    is_ours = isinstance(error, PlainreadError)
                    self.error, self.complete = str(error) if is_ours else INTERNAL_ERROR, True
                    if not is_ours:
                        raise
                finally:
                    _READING.release()
        return self.parts[number] if number < len(self.parts) else None

    def each_part(self, cancelled: Callable[[], bool]) -> Iterator[Part]:
        for number in count():
            if (part := self.part(number, cancelled)) is None:
                return
            yield part

    def known(self, level: str) -> dict[str, Paragraph]:
        """What has been rewritten at this level, by its source."""
        try:
            only = read_settings().only
        except SettingsError:
            return {}
        with self._rewrites_lock:
            return {key[1]: easy for key, easy in self._rewrites.items() if (key[0], key[2]) == (level, only)}

    def rewrite(
        self, simplifier: "Simplifier", level: str, texts: list[str], cancelled: Callable[[], bool], background: bool
    ) -> Iterator[Paragraph]:
        limits = read_settings().limits(level, self.language)
        known = self.known(limits["level"])
        fresh = simplifier.stream(
            [text for text in texts if text not in known], cancelled=cancelled, background=background, **limits
        )
        for text in texts:
            paragraph = known.get(text) or next(fresh)
            with self._rewrites_lock:
                self._rewrites[limits["level"], text, limits["only"]] = paragraph
                if len(self._rewrites) > MOST_REWRITES:
                    del self._rewrites[next(iter(self._rewrites))]
            yield paragraph

    def close(self) -> None:
        with _READING:
            if not self.complete:
                self.error, self.complete = CLOSED, True
            self._source.close()
