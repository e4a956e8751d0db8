"""Read a PDF with PDFium, whose build here has no JavaScript engine."""

import ctypes
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import IO, Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from reader.documents import limits
from reader.documents.block import BULLET, Block, declared
from reader.documents.pages.flow import read_pages
from reader.documents.pages.marks import Mark, Page, covers
from reader.documents.pages.pdf_text import runs, turn
from reader.documents.pictures import drawn
from reader.errors import InputError

LONGEST_LANGUAGE_UNITS = 40
# PDFium must never run on two threads at once. The collector may close a document on a thread that holds the lock.
_lock = threading.RLock()
MOST_SHAPES = 5000
MOST_RUNS = 5000
MOST_PAGE_CHARACTERS = 200_000
SMALLEST_PICTURE_POINTS = 24
# A page's longer side, when it is drawn to be read by OCR and to have its pictures cut out.
SCANNED_PIXELS, PICTURED_PIXELS = 2200, 1600
# A scan may have a line of real text stamped on it.
MOST_STAMPED_CHARACTERS = 100
FEWEST_OUTLINED_LETTERS = 50


def _shapes(page: Any, quarters: int) -> Iterator[tuple[bool, Mark]]:
    """Where each picture (True) and each drawn shape (False) is."""
    for shape in islice(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH]), MOST_SHAPES):
        is_image = shape.type == pdfium.FPDF_PAGEOBJ_IMAGE
        # A black and white scan has many pixels, but each is one bit.
        if is_image and (size := shape.get_px_size())[0] * size[1] > 2 * limits.LARGEST_PICTURE_PIXELS:
            raise InputError(limits.TOO_BIG)
        box, holder = shape.get_bounds(), shape.container
        while holder:
            box, holder = holder.get_matrix().on_rect(*box), holder.container
        yield is_image, turn(box[0], box[1], box[2], box[3], quarters)


def _render(page: Any, quarters: int, pixels: int) -> Image.Image:
    scale, rotation = pixels / max(page.get_size()), (90 * quarters - page.get_rotation()) % 360
    with closing(page.render(scale, rotation)) as bitmap:
        image: Image.Image = bitmap.to_pil().copy()
    return image


def _bullets(shapes: list[Mark], marks: list[Mark]) -> Iterator[Mark]:
    """Browsers draw their bullets."""
    for dot in (shape for shape in shapes if 2 < shape.width < 9 and abs(shape.bottom - shape.top - shape.width) < 1):
        for mark in marks:
            if mark.top < dot.middle < mark.bottom and 0 < mark.left - dot.right < 1.5 * mark.size > 3 * dot.width:
                yield replace(mark, left=dot.left, right=dot.right, text=BULLET)
                break


def _read_page(page: Any) -> Page | Image.Image:
    """A page with no text of its own comes back as a picture."""
    with closing(page.get_textpage()) as text_page:
        if text_page.count_chars() > MOST_PAGE_CHARACTERS:
            raise InputError(limits.TOO_BIG)
        found = [(quarters, mark) for quarters, mark in runs(text_page.raw) if mark.text]
    if len(found) > MOST_RUNS:
        raise InputError(limits.TOO_BIG)
    turns = Counter(quarters for quarters, mark in found for _ in mark.text)
    upright = turns.most_common(1)[0][0] if turns else page.get_rotation() // 90
    left, bottom, right, top = page.get_bbox()
    paper = turn(left, bottom, right, top, upright)
    width, height = paper.width, paper.bottom - paper.top

    marks = [
        mark.moved(-paper.left, -paper.top) for quarters, mark in found if quarters == upright and covers(paper, mark)
    ]
    shapes = [
        (is_image, box.moved(-paper.left, -paper.top)) for is_image, box in _shapes(page, upright) if covers(paper, box)
    ]
    images, paths = ([box for is_image, box in shapes if is_image == wanted] for wanted in (True, False))
    text = "".join(mark.text for mark in marks)
    pictured = sum(box.width * (box.bottom - box.top) for box in images) / (width * height)
    scanned = pictured > 0.7 and len(text) < MOST_STAMPED_CHARACTERS
    unreadable = sum(not letter.isprintable() or letter == "\ufffd" for letter in text) > 0.2 * len(text)
    if scanned or unreadable or (not text and (images or len(paths) > FEWEST_OUTLINED_LETTERS)):
        return _render(page, upright, SCANNED_PIXELS)

    # A picture with text on it is a background, or the scan that the text was read from.
    images = [box for box in images if min(box.width, box.bottom - box.top) > SMALLEST_PICTURE_POINTS]
    images = [box for box in images if sum(covers(box, mark) for mark in marks) < 2][:50]
    marks += list(_bullets(paths, marks))
    if images:
        whole = _render(page, upright, PICTURED_PIXELS)
        scale = whole.width / width
        for box in images:
            edges = max(box.left, 0), max(box.top, 0), min(box.right, width), min(box.bottom, height)
            x0, y0, x1, y1 = (edge * scale for edge in edges)
            marks.append(replace(box, block=drawn(whole.crop((x0, y0, x1 + 1, y1 + 1)))))
    if sideways := " ".join(mark.text for quarters, mark in found if quarters != upright):
        marks.append(Mark(0, height, width, height, block=Block("paragraph", sideways)))
    return Page(width, height, marks, [box for box in paths if box.bottom - box.top < 3 and box.width > 10])


def read_pdf(file: IO[bytes]) -> Iterator[Block]:
    def page_at(number: int) -> Page:
        with _lock:
            if has_form:
                # What was typed into a form becomes part of the page, in memory only.
                with closing(document[number]) as page:
                    page.flatten()
            with closing(document[number]) as page:
                read = _read_page(page)
        if isinstance(read, Page):
            return read
        from reader.documents.pages.scans import scanned_page

        return scanned_page(read)

    with _lock:
        try:
            document = pypdfium2.PdfDocument(file)
        except pypdfium2.PdfiumError as error:
            locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
            raise InputError(limits.LOCKED if locked else limits.DAMAGED) from None
        count, has_form = len(document), document.get_formtype() == pdfium.FORMTYPE_ACRO_FORM
        if has_form:
            document.init_forms()
        label = (ctypes.c_ushort * LONGEST_LANGUAGE_UNITS)()
        pdfium.FPDFCatalog_GetLanguage(document, label, ctypes.sizeof(label))
    try:
        yield from declared(read_pages(count, page_at), bytes(label).decode("utf-16-le", "ignore").strip("\0"))
    finally:
        with _lock:
            document.close()
