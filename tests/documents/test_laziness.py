"""A long book's first block must not wait for the rest."""

import io
import random
import subprocess
import sys
from contextlib import closing

import pypdfium2
import pytest
from markdown_it import MarkdownIt

from reader.documents import limits, open_document
from reader.documents.pages import pdf
from reader.errors import InputError
from tests.documents.samples import FILES, GUIDE, repacked

TITLE = "Housing support in Eastmere"
FILLER = b"<!-- %s --><broken" % random.Random(0).randbytes(100_000).hex().encode()


@pytest.mark.parametrize(
    "data",
    [
        repacked("libreoffice.docx", {"word/document.xml": lambda part: part.replace(b"</w:body>", FILLER)}),
        repacked("libreoffice.odt", {"content.xml": lambda part: part.replace(b"</office:text>", FILLER)}),
        repacked(
            "pandoc.epub",
            {
                "EPUB/content.opf": lambda part: part.replace(b"</spine>", b'<itemref idref="x"/></spine>').replace(
                    b"</manifest>", b'<item id="x" href="gone"/></manifest>'
                )
            },
        ),
    ],
    ids=["docx", "odt", "epub"],
)
def test_the_start_is_read_before_damage_at_the_end_is_met(data):
    blocks = open_document(data)
    assert next(blocks).text == TITLE
    with pytest.raises(InputError, match=limits.DAMAGED):
        list(blocks)


ACROSS_THREADS = """
import gc, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from reader.documents import open_document

path, first, second = Path(sys.argv[1]), ThreadPoolExecutor(1), ThreadPoolExecutor(1)
whole = second.submit(list, open_document(path)).result()
blocks = open_document(path)
assert [first.submit(next, blocks).result(), *second.submit(list, blocks).result()] == whole
gc.collect()
"""


@pytest.mark.parametrize("name", ["libreoffice.docx", "libreoffice.odt", "pandoc.epub", "chromium.mhtml"])
def test_one_thread_can_read_on_where_another_stopped(name):
    """As the host's do. It has a process of its own, because the fault was a crash."""
    subprocess.run([sys.executable, "-c", ACROSS_THREADS, FILES / name], check=True)


def test_a_long_pdf_reads_no_more_pages_than_a_leaflet(monkeypatch):
    file, read, read_page = io.BytesIO(), [], pdf._read_page
    with pypdfium2.PdfDocument(FILES / "chromium.pdf") as leaflet, pypdfium2.PdfDocument.new() as book:
        book.import_pages(leaflet, [0, 1, 2] * 100)
        book.save(file)
    monkeypatch.setattr(pdf, "_read_page", lambda page: read.append(1) or read_page(page))
    with closing(open_document(file.getvalue())) as blocks:
        assert next(blocks).text == TITLE
    assert len(read) <= 3


def test_long_markdown_is_parsed_a_stretch_at_a_time(monkeypatch):
    parsed, parse = [], MarkdownIt.parse
    monkeypatch.setattr(MarkdownIt, "parse", lambda self, text, env: parsed.append(text) or parse(self, text, env))
    assert next(open_document(GUIDE.read_bytes() * 150, "book.md")).text == TITLE
    assert sum(map(len, parsed)) < 2 * GUIDE.stat().st_size
