"""Read HTML. It is only parsed: no script runs, and nothing is fetched."""

import binascii
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from lxml import etree

from reader.documents.block import BULLET, Block, code, declared, prose, split_marker
from reader.documents.formulas import formula
from reader.documents.limits import DAMAGED
from reader.documents.numbering import numeral, raised, whole
from reader.documents.pictures import picture
from reader.documents.tables import Cell, check_size, span, table
from reader.errors import InputError
from reader.text.reading import decode

# Gives the bytes of a picture that was saved with the page, or none.
Resources = Callable[[str], bytes]

# <head> is not among these: where its end tag is left out, the parser can leave the body inside it.
_UNSEEN = {"title", "script", "style", "template", "noscript", "iframe", "canvas", "audio", "video", "svg"}
_UNSEEN |= {"nav", "button", "select", "textarea", "dialog", "rt", "rp", "math"}
_UNSEEN_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "doc-pagebreak"}
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_UNMARKED = re.compile(r"list-style(?:-type)?\s*:\s*none")
_HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
_BREAKS = {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "section", "article", "main", "aside", "hr"}
_BREAKS |= {"header", "footer", "figure", "figcaption", "address", "details", "summary", "form", "fieldset", "legend"}
_BREAKS |= {"center", "table", "caption", "tr", "td", "th", "pre", "body", "html", *_HEADINGS}


def _is_unseen(element: Any, has_main: bool) -> bool:
    if element.tag in _UNSEEN or element.get("role") in _UNSEEN_ROLES or element.get("epub:type") == "pagebreak":
        return True
    # Some pages hide themselves until their script has run.
    if element.tag in ("html", "body"):
        return False
    if has_main and element.tag in ("header", "footer", "aside"):
        return not element.xpath("ancestor::main | ancestor::article | ancestor::*[@role='main'] | .//h1")
    return element.get("hidden") not in (None, "until-found") or bool(_HIDING.search(element.get("style", "")))


@dataclass
class _Grid:
    rows: list[list[Cell]] = field(default_factory=list)
    covered_until: dict[int, int] = field(default_factory=dict)  # By column, the last row under a tall cell.

    def add(self, cell: Cell, columns: int, rows: int) -> None:
        self.rows = self.rows or [[]]
        row = self.rows[-1]
        while self.covered_until.get(len(row), 0) >= len(self.rows):
            row.append([])
        for part in [cell] + [[]] * (columns - 1):
            self.covered_until[len(row)] = len(self.rows) + rows - 1
            row.append(part)
        check_size(len(self.rows), len(row))


class _Page:
    """Turns tags, as they open and close, into blocks."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self.sinks: list[list[Block]] = [[]]  # The page's own, then one for each open cell.
        self.grids: list[_Grid] = []
        self.lists: list[tuple[str, int]] = []  # Each open list's style and next number.
        self.pieces: list[str] = []
        self.pictures: list[Block] = []
        self.marker = ""
        self.heading = self.preformatted = self.raised = 0

    def write(self, text: str | None) -> None:
        if text:
            text = text if self.preformatted else re.sub(r"[ \t\r\n\f]+", " ", text)
            self.pieces.append(raised(text) if self.raised else text)

    def flush(self) -> None:
        text = "".join(self.pieces)
        for part in [text] if self.preformatted else re.split(r"\n\s*\n", text):
            if self.lists and not (self.marker or self.preformatted):
                self.marker, part = split_marker(part.lstrip())
            blocks = code(part) if self.preformatted else prose(part, self.heading, len(self.lists), self.marker)
            self.marker = "" if blocks else self.marker
            self.sinks[-1] += blocks
        # A picture inside a sentence waits for the paragraph's end.
        self.sinks[-1] += self.pictures
        self.pieces, self.pictures = [], []

    def add_picture(self, address: str, description: str) -> None:
        address, data = unquote(address), b""
        with suppress(ValueError, OSError):
            embedded = re.match(r"data:[^,]*;base64,", address)
            data = binascii.a2b_base64(address[embedded.end() :] + "==") if embedded else self.resources(address)
        (self.pictures if "".join(self.pieces).strip() else self.sinks[-1]).extend(picture(data, description))

    def open(self, element: Any) -> None:
        tag = element.tag
        if tag in _BREAKS:
            self.flush()
        self.heading = _HEADINGS.get(tag, self.heading)
        self.preformatted += tag == "pre"
        self.raised += tag == "sup"
        if tag == "br":
            self.pieces.append("\n")
        elif tag == "img":
            self.add_picture(element.get("src", ""), element.get("alt", ""))
        elif tag in ("ul", "ol"):
            self.lists.append((element.get("type", "1") if tag == "ol" else "", whole(element.get("start"), 1)))
        elif tag == "li" and self.lists:
            style, number = self.lists.pop()
            number = whole(element.get("value"), number)
            self.marker = f"{numeral(number, style)}." if style else BULLET
            if _UNMARKED.search(element.get("style", "")):
                self.marker = ""
            self.lists.append((style, number + 1))
        elif tag == "table":
            self.grids.append(_Grid())
        elif tag == "tr" and self.grids:
            self.grids[-1].rows.append([])
        elif tag in ("td", "th") and self.grids:
            self.sinks.append([])

    def close(self, element: Any) -> None:
        tag = element.tag
        if tag in _BREAKS:
            self.flush()
        self.preformatted -= tag == "pre"
        self.raised -= tag == "sup"
        if tag in _HEADINGS:
            self.heading = 0
        elif tag in ("ul", "ol"):
            self.lists.pop()
            self.marker = ""
        elif tag in ("td", "th") and self.grids:
            self.grids[-1].add(self.sinks.pop(), span(element.get("colspan")), span(element.get("rowspan")))
        elif tag == "table":
            self.sinks[-1] += table(self.grids.pop().rows)


def decode_html(data: bytes) -> str:
    # Markdown and mail come through this module too, and need not wait for Beautiful Soup.
    from bs4.dammit import EncodingDetector

    return decode(data, EncodingDetector.find_declared_encoding(data, is_html=True))


def read_html(markup: str, resources: Resources) -> Iterator[Block]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(errors="replace") or b" ", parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(DAMAGED)
    # Whatever follows </html> becomes a second root, and browsers show it.
    for top in () if root is None else (root, *root.itersiblings()):
        yield from declared(read_tree(top, resources), root.get("lang") or root.get("xml:lang"))


def read_tree(root: Any, resources: Resources) -> Iterator[Block]:
    has_main = bool(root.xpath("(//main | //article | //*[@role='main'])[1]"))
    page, unseen = _Page(resources), None
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            if element is not unseen:
                page.close(element)
            page.write(element.tail)
        elif _is_unseen(element, has_main):
            unseen = element
            walk.skip_subtree()
            if element.tag == "math":
                page.write(formula(element))
            # Books wrap a whole-page picture in SVG.
            for image in element.iter("image") if element.tag == "svg" else ():
                page.add_picture(image.get("xlink:href") or image.get("href", ""), "")
        else:
            page.open(element)
            page.write(element.text)
        yield from page.sinks[0]
        page.sinks[0].clear()
