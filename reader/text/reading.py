"""Turn a text file, or a pipe, into lines."""

import codecs
import io
import re
from collections.abc import Iterator

from reader.errors import InputError

LARGEST_FILE_BYTES = 50_000_000
READ_BYTES = 1 << 20


def _decode_other(data: bytes, declared: str | None) -> str:
    from bs4 import UnicodeDammit

    claimed = [declared] if declared and declared not in ("iso-8859-1", "latin1", "utf-16") else []
    # No western word has four accented letters in a row, and those bytes are Russian's small letters.
    legacy = "windows-1251" if re.search(rb"[\xe0-\xff]{4}", data) else "windows-1252"
    return UnicodeDammit(data, user_encodings=["utf-8", *claimed, legacy]).unicode_markup or ""


def decode(data: bytes, declared: str | None = None) -> str:
    """`declared` is the encoding that a page or a mail claims. As in browsers, Latin-1 means Windows-1252."""
    try:
        # Nearly all text is UTF-8, and Beautiful Soup takes as long to import as a sentence takes to rewrite.
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = _decode_other(data, declared)
    if "\0" in text or text.startswith("%PDF-"):
        raise InputError("This is not a text file. Save it as plain text (UTF-8), then try again.")
    return text


def read_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Yield lines as they arrive, so that a slow pipe gets its answers as it goes."""
    held = b""
    while chunk := stream.read1(READ_BYTES):
        held += chunk
        if len(held) > LARGEST_FILE_BYTES:
            raise InputError(f"The text is too long. The limit is {LARGEST_FILE_BYTES // 1_000_000} MB.")
        # A line feed byte can be half of a UTF-16 character, so such text is decoded whole.
        if b"\n" in chunk and not held.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            whole, _, held = held.rpartition(b"\n")
            yield from io.StringIO(decode(whole + b"\n"), newline=None)
    if held:
        yield from io.StringIO(decode(held), newline=None)
