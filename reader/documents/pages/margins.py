"""Drop running headers, footers and page numbers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from reader.documents.pages.marks import Mark, Page, bounds, commonest, joined, lines, sizes

# A page of US Letter text that is printed on A4 has its number this far up.
MARGIN_SHARE = 0.18
MOST_LINES = 3
# Left and right pages often have different headers. Pages that are already read are tried first.
NEIGHBOURS = (-1, -2, 1, 2)
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:page|p\.) ?)?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–—\]) ]*", re.I
)
_LABELLED_NUMBER = re.compile(r"\b(?:p[aá]g\w*|blz|side|стр\w*)\.? \d+ \w{2,3} \d+$", re.I)
# A browser prints the time above a page, and its address below.
_BROWSERS = re.compile(r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4},? \d\d?:\d\d(?:\s[AP]M)?|(?:https?|file)://\S+")
BROWSER_MARGIN_SHARE = 0.045


def _outer_lines(page: Page) -> Iterator[list[Mark]]:
    """The first and last lines, where they are in a margin and clear space parts them from the rest."""
    size = commonest(sizes(page.marks))
    rows = lines(mark for mark in page.marks if mark.text)
    for side in rows, rows[::-1]:
        held: list[list[Mark]] = []
        for number, row in enumerate(side[:MOST_LINES]):
            box, inner = bounds(row), side[number + 1 : number + 3]
            depth = box.middle if side is rows else page.height - box.middle
            if depth > MARGIN_SHARE * page.height or joined(row).size > 1.3 * size:
                break
            held.append(row)
            steps = [
                abs(after[0].middle - before[0].middle) for before, after in zip([row, *inner], inner, strict=False)
            ]
            if not steps or steps[0] > min(2.2 * size, 1.25 * steps[-1]):
                yield from held
                held = []


def _repeats(line: Mark, other: Mark, pages_on: int) -> bool:
    if abs(line.middle - other.middle) > line.size:
        return False
    ours, theirs = (re.split(r"(\d{1,6})", mark.text) for mark in (line, other))
    if len(ours) == len(theirs) and ours[::2] == theirs[::2]:
        # "Total: £35" and "Total: £40" are no header.
        return all(int(b) - int(a) in (0, pages_on) for a, b in zip(ours[1::2], theirs[1::2], strict=True))
    # A header's words change with the chapter, but the number at one end of it counts on.
    first, second = (re.findall(r"^\d{1,4}(?= \D)|(?<= )\d{1,4}$", mark.text) for mark in (line, other))
    return not (line.bold or line.text.endswith(".")) and any(
        int(b) - int(a) == pages_on for a in first for b in second
    )


def without_margins(number: int, count: int, page_at: Callable[[int], Page]) -> Page:
    page = page_at(number)
    body = commonest(sizes(page.marks))

    def is_running(row: list[Mark]) -> bool:
        line = joined(row)
        depth = min(line.middle, page.height - line.middle) / page.height
        if _PAGE_NUMBER.fullmatch(line.text) or _LABELLED_NUMBER.search(line.text):
            return True
        if depth < BROWSER_MARGIN_SHARE and any(_BROWSERS.fullmatch(mark.text) for mark in row):
            return True
        # A lone page has no neighbour to tell by, but its only bare number, far out in its first line, is its own.
        numbers = [mark for mark in page.marks if mark.text.isdecimal()]
        spread = len(row) == 2 and row[1].left - row[0].right > 10 * body and line.middle < page.height / 2
        if spread and len(numbers) == 1 and numbers[0] in row and len(numbers[0].text) < 4 and not line.bold:
            return True
        others = ((step, page_at(number + step)) for step in NEIGHBOURS if 0 <= number + step < count)
        return line.size < 1.15 * body and any(
            _repeats(line, joined(theirs), step) for step, other in others for theirs in _outer_lines(other)
        )

    dropped = {id(mark) for row in _outer_lines(page) if is_running(row) for mark in row}
    return replace(page, marks=[mark for mark in page.marks if id(mark) not in dropped])
