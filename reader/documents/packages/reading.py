"""Tell the kinds of archive apart by what they hold."""

from collections.abc import Iterator
from typing import IO

from reader.documents.block import Block, declared
from reader.documents.limits import UNKNOWN
from reader.documents.packages.archive import Archive, attribute
from reader.documents.packages.epub import CONTAINER, read_epub
from reader.documents.packages.opendocument import OpenDocument
from reader.documents.packages.word import WordDocument
from reader.errors import InputError


def read_package(file: IO[bytes]) -> Iterator[Block]:
    archive = Archive(file)
    if CONTAINER in archive.names:
        return read_epub(archive)
    if "mimetype" in archive.names and b"opendocument.text" in archive.read("mimetype"):
        document = OpenDocument(archive)  # First, because a locked file's styles cannot be read.
        usual = archive.tree("styles.xml").find(".//{*}default-style/{*}text-properties")
        return declared(document.read(), attribute(usual, "language"))
    for link in archive.tree("_rels/.rels"):
        main = attribute(link, "Target").lstrip("/")
        if attribute(link, "Type").endswith("/officeDocument") and main.startswith("word/"):
            usual = archive.tree("word/styles.xml").find("{*}docDefaults//{*}lang")
            return declared(WordDocument(archive, main).read(), attribute(usual, "val"))
    raise InputError(UNKNOWN)
