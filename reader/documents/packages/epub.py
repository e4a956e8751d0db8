"""Read an EPUB book, a chapter at a time."""

import re
from collections.abc import Iterator
from functools import partial

from reader.documents.block import Block, declared
from reader.documents.limits import LOCKED
from reader.documents.packages.archive import Archive, attribute, beside
from reader.documents.web import decode_html, read_html
from reader.errors import InputError

CONTAINER = "META-INF/container.xml"
# HTML would take XHTML's <title/> or <script/> as still open, and lose the chapter.
_SELF_CLOSED = re.compile(r"<(?!br\b)(\w+)((?:\s[^<>]*)?)/>")


def _image(archive: Archive, chapter: str, address: str) -> bytes:
    return archive.image(beside(chapter, address))


def read_epub(archive: Archive) -> Iterator[Block]:
    name = attribute(archive.tree(CONTAINER).find(".//{*}rootfile"), "full-path")
    book = archive.tree(name)
    parts = {item.get("id"): beside(name, item.get("href", "")) for item in book.iter("{*}item")}
    chapters = [parts[entry.get("idref")] for entry in book.iter("{*}itemref")]
    # Free books also list their fonts here, which does not lock the text.
    secret = archive.tree("META-INF/encryption.xml").iter("{*}CipherReference")
    if {beside("", entry.get("URI", "")) for entry in secret}.intersection(chapters):
        raise InputError(LOCKED)
    for chapter in chapters:
        markup = _SELF_CLOSED.sub(r"<\1\2></\1>", decode_html(archive.read(chapter)))
        yield from declared(read_html(markup, partial(_image, archive, chapter)), book.findtext(".//{*}language"))
