"""Make paragraphs of lines, across columns and pages."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from reader.documents.block import BULLET, Block, code, prose, split_marker
from reader.documents.hyphens import join_lines, words_in
from reader.documents.limits import MOST_PAGES, TOO_BIG
from reader.documents.pages.margins import without_margins
from reader.documents.pages.marks import Mark, Page, commonest, sizes
from reader.documents.pages.order import Placed, reading_order
from reader.errors import InputError
from reader.text.sentences import is_ended

HEADING_RATIO = 1.14
LONGEST_HEADING_CHARACTERS = 160
MOST_HELD_LINES = 80
_CAPTION = re.compile(r"(?:Fig\w*|Tab\w*|Afb\w*|Рис\w*|Табл\w*)\.? \d+[.:]")
_CLAUSE = re.compile(r"(\d{1,3}(?:\.\d{1,3})+\.?) (?=[A-ZÀ-ÞА-ЯЁ])")


def _ended(text: str) -> bool:
    return is_ended(text.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _marker(text: str) -> tuple[str, str]:
    clause = _CLAUSE.match(text)
    return (clause[1], text[clause.end() :]) if clause else split_marker(text)


def _is_full(line: Placed, following: Mark, slack: float = 1.2) -> bool:
    """Whether the next word would not have fitted."""
    word = following.width * (len(following.text.split()[0]) + 1) / len(following.text)
    return line[1].right - line[0].right < slack * (word + 0.4 * following.size)


class _Flow:
    """Learns the document's type size, line spacing and way of starting a paragraph as its pages go by."""

    def __init__(self) -> None:
        self.sizes: Counter[float] = Counter()
        self.steps: Counter[float] = Counter()
        self.body = 10.0
        self.typed = 0  # How many more characters are in a fixed-width font than not.
        self.indents = 0  # How many more paragraphs began with an indent than without.
        self.list_edges: list[float] = []
        self.words: set[str] = set()

    def learn(self, placed: list[Placed]) -> list[Placed]:
        self.sizes += sizes(mark for mark, _ in placed)
        self.body = commonest(self.sizes)
        self.typed += sum(len(mark.text) * (1 if mark.fixed else -1) for mark, _ in placed)
        for above, below in pairwise(placed):
            if above[0].text and below[0].text[:1].islower() and above[1] is below[1]:
                self.steps[round((below[0].middle - above[0].middle) / below[0].size, 1)] += 1
        return placed

    def _is_code(self, mark: Mark) -> bool:
        return mark.fixed and self.typed < 0

    def _goes_on(self, held: list[Placed], placed: Placed) -> bool:
        (last, last_column), (line, column), em = held[-1], placed, placed[0].size
        lower, ended = line.text[0].islower(), _ended(last.text)
        step = (line.middle - last.middle) / max(em, last.size)
        below = column is last_column
        if self._is_code(last) and self._is_code(line):
            return not below or step < 3
        if below and lower and step < 1.6 and last.text.endswith("-"):
            return True
        if abs(last.size - em) > 0.1 * em or (last.bold != line.bold and not (lower and not ended)):
            return False
        if (
            below
            and step > (1.2 * commonest(self.steps) + 0.05 if self.steps else 1.6)
            and not (lower and not ended and step < 2.6)
        ):
            return False
        full = _is_full(held[-1], line)
        indent = (line.left - column.left - last.left + last_column.left) / em
        in_item = bool(_marker(held[0][0].text)[0])
        if marker := _marker(line.text)[0]:
            # A sentence can wrap just before a dash, or before the number that ends it.
            looks_wrapped = line.text[0] in "-–" or (marker != BULLET and marker.strip("().") not in ("1", "a", "i"))
            return (
                full and not ended and looks_wrapped and (indent > -0.5 and len(held) > 1 if in_item else indent < 0.5)
            )
        if self._is_code(last) != self._is_code(line) and not full:
            return False
        if em > HEADING_RATIO * self.body:
            return below and not ended and (lower or last.width > 0.6 * (column.right - column.left))
        if not ended:
            return lower or (full and not last.bold) or last.width > 0.8 * (last_column.right - last_column.left)
        if not full or (indent > 0.6 and not (len(held) == 1 and (in_item or self.indents <= 0) and below)):
            return False
        if indent < -0.6 and (in_item or len(held) > 1):
            return False
        if below or lower or self.indents > 0:
            return True
        # A sentence ended with its column. In justified text, a paragraph's last line stops short of the edge.
        flush = [edge.right - mark.right < 0.2 * em for mark, edge in held[-3:]]
        return len(held) > 1 and (flush[-1] or (not all(flush[:-1]) and _is_full(held[-1], line, 1)))

    def _block(self, held: list[Placed]) -> list[Block]:
        marks = [mark for mark, _ in held]
        first, column = held[0]
        if all(map(self._is_code, marks)):
            left, pitch = min(mark.left - edge.left for mark, edge in held), first.width / len(first.text) or 1
            indents = (min(80, round((mark.left - edge.left - left) / pitch)) for mark, edge in held)
            return code("\n".join(" " * indent + mark.text for indent, mark in zip(indents, marks, strict=True)))
        text = join_lines((mark.text for mark in marks), self.words)
        bold = all(mark.bold for mark in marks) and first.size > 0.95 * self.body and not text.endswith((".", ",", "!"))
        large = first.size > HEADING_RATIO * self.body and not (text.endswith(".") and len(marks) > 1)
        if (large or bold) and len(text) <= LONGEST_HEADING_CHARACTERS and not text.startswith(BULLET):
            self.list_edges = []
            return prose(text, heading=1 + len({round(size) for size in self.sizes if size > 1.07 * first.size}))
        marker, text = _marker(text)
        edge = (first.left - column.left) / first.size
        self.list_edges = [*(outer for outer in self.list_edges if outer < edge - 1), edge] if marker else []
        if len(held) > 1 and not marker:
            self.indents += 1 if edge - (marks[1].left - held[1][1].left) / first.size > 0.6 else -1
        return prose(text, depth=len(self.list_edges), marker=marker)

    def blocks(self, placed: Iterable[Placed], may_wait: bool = True) -> Iterator[Block]:
        held: list[Placed] = []
        waiting: list[Placed] = []  # Pictures, tables, captions and footnotes that came in mid-sentence.
        for item in placed:
            mark = item[0]
            if may_wait and held and not _ended(held[-1][0].text) and len(waiting) < MOST_HELD_LINES:
                last = held[-1][0]
                captioned = (
                    waiting and _CAPTION.match(waiting[-1][0].text) and self._goes_on(waiting[-1:], item)
                    if mark.text
                    else False
                )
                aside = mark.block or mark.size < 0.9 * last.size or _CAPTION.match(mark.text) or captioned
                if aside and last.size < HEADING_RATIO * self.body and _is_full(held[-1], last):
                    waiting.append(item)
                    continue
            resumes = bool(waiting) and mark.text[:1].islower() and not _marker(mark.text)[0]
            if held and (mark.block or not (resumes or self._goes_on(held, item))):
                yield from self._block(held)
                yield from self.blocks(waiting, may_wait=False)
                held, waiting = [], []
            if mark.block:
                yield mark.block
            else:
                held.append(item)
        if held:
            yield from self._block(held)
            yield from self.blocks(waiting, may_wait=False)


def read_pages(count: int, page_at: Callable[[int], Page]) -> Iterator[Block]:
    if count > MOST_PAGES:
        raise InputError(TOO_BIG)
    flow = _Flow()

    @lru_cache(8)
    def remembered(number: int) -> Page:
        page = page_at(number)
        flow.words |= words_in(" ".join(mark.text for mark in page.marks))
        return page

    pages = (flow.learn(reading_order(without_margins(number, count, remembered))) for number in range(count))
    return flow.blocks(item for page in pages for item in page)
