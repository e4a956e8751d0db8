"""Read a ZIP archive's parts in memory, within limits. Nothing is ever unpacked to disk."""

import posixpath
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import IO, Any
from urllib.parse import unquote

from lxml import etree

from reader.documents import limits
from reader.errors import InputError

# Real text packs to about a tenth, and a long table to a hundredth.
TIGHTEST_RATIO = 300
SMALL_PART_BYTES = 2_000_000
ENCRYPTED_FLAG = 1
PARSED_BYTES = 1 << 15
_SAFELY = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_pis": True}


def name_of(element: Any) -> str:
    """Names are matched without their namespaces, which differ between versions of a format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Any, name: str, default: str = "") -> str:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), default)


def beside(part: str, address: str) -> str:
    """The name of the part that `address`, found in `part`, points to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(address))).lstrip("/")


def _events(part: IO[bytes], tags: list[str]) -> Iterator[tuple[str, Any]]:
    """Each start and end of these tags. Those before any damage come out before its error.

    lxml keeps a table of names for each thread, and frees the wrong memory if one thread ends a parse that another
    began. The host reads on with whichever thread is free, so the parser gets one of its own.
    """
    parser, data = etree.XMLPullParser(("start", "end"), tag=tags, **_SAFELY), b"to come"
    with ThreadPoolExecutor(1) as thread:
        while data:
            data = part.read(PARSED_BYTES)
            step = thread.submit(parser.feed, data) if data else thread.submit(parser.close)
            wait([step])
            yield from parser.read_events()
            step.result()


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file)
        self._budget = limits.LARGEST_UNPACKED_BYTES
        parts = self._zip.infolist()
        self.names = {part.filename for part in parts}
        if any(part.flag_bits & ENCRYPTED_FLAG for part in parts):
            raise InputError(limits.LOCKED)
        if len(parts) > limits.MOST_PARTS or sum(part.file_size for part in parts) > self._budget:
            raise InputError(limits.TOO_BIG)
        # zipfile stops at a part's stated size only for these two methods, and the formats allow no others.
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise InputError(limits.UNKNOWN)

    def _open(self, name: str, tightest: float) -> IO[bytes]:
        part = self._zip.getinfo(name)
        # One part can be asked for any number of times.
        self._budget -= part.file_size
        largest = min(limits.LARGEST_MARKUP_BYTES, max(SMALL_PART_BYTES, part.compress_size * tightest))
        if self._budget < 0 or part.file_size > largest:
            raise InputError(limits.TOO_BIG)
        return self._zip.open(part)

    def read(self, name: str, tightest: float = TIGHTEST_RATIO) -> bytes:
        with self._open(name, tightest) as part:
            return part.read(self._zip.getinfo(name).file_size)

    def image(self, name: str) -> bytes:
        return self.read(name, limits.LARGEST_MARKUP_BYTES) if name in self.names else b""

    def tree(self, name: str) -> Any:
        """An absent part reads as an empty one."""
        return etree.fromstring(self.read(name) if name in self.names else b"<none/>", etree.XMLParser(**_SAFELY))

    def outermost(self, name: str, *tags: str) -> Iterator[Any]:
        """Yield each of `tags` that is inside no other, as soon as it is parsed, and then forget it."""
        depth = 0
        with self._open(name, TIGHTEST_RATIO) as part:
            for event, element in _events(part, [f"{{*}}{tag}" for tag in tags]):
                depth += 1 if event == "start" else -1
                if not depth:
                    yield element
                    element.clear()
