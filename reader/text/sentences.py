"""Find paragraphs and sentences, as places in the text, so that everything between them is left untouched."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import sentencex

from reader.language.grammar import Spelling, grammar_of
from reader.options import languages

Span = tuple[int, int]
_MARKER = r"(?:[-*•‣◦▪–>]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{1,4})[.)]|[а-я]\))[ \t]+"
_OPENS_ITEM = re.compile(rf"\s*{_MARKER}")
_LEADING = re.compile(rf"\s*(?:{_MARKER}|\[[^\[\]\n]{{1,20}}\]\s*(?=[\[A-ZÀ-ÞА-ЯЁ]|$))*")
_TRAILING = re.compile(r"(?<=[.!?\"”])(?:\[[^\[\]\n]{1,20}\]|[¹²³⁰-⁹*†]){1,12}$")
_ENDED = re.compile(r"[.!?;:…][\"”’'»«“)\]]*$")
_LAST_WORD = re.compile(r"(?<![\w.])([\w.]+)\.\s*$")
# A line that was wrapped to fit a page is longer than this; a shorter one was ended on purpose.
WRAPPED_LINE_CHARACTERS = 45
# The splitter's time grows faster than its input, so it gets a stretch at a time.
STRETCH_CHARACTERS = 10_000


def paragraphs(lines: Iterable[str], each_line: bool = False) -> Iterator[str]:
    """Paragraphs are parted by empty lines, or are one to a line. A fenced block of code is one paragraph."""
    held: list[str] = []
    fenced = False
    for line in lines:
        line = line.rstrip("\r\n")
        fenced ^= line.lstrip().startswith("```")
        if each_line:
            yield line
        elif line.strip() or fenced:
            held.append(line)
        elif held:
            yield "\n".join(held)
            held = []
    if held:
        yield "\n".join(held)


def paragraphs_of(text: str, each_line: bool = False) -> Iterator[str]:
    return paragraphs(io.StringIO(text, newline=None), each_line)


def _blocks(paragraph: str, spelling: Spelling) -> Iterator[Span]:
    """Runs of lines that flow into one another. Headings, list items and fenced code stand alone."""
    lines = list(re.finditer(r"[^\n]+", paragraph))
    start, fenced = 0, False
    for line, following in pairwise(lines):
        text, after = line[0].strip(), following[0].strip()
        fenced ^= text.startswith("```")
        short = len(text) < WRAPPED_LINE_CHARACTERS and not after[:1].islower() and not text.endswith(",")
        heading = short and not spelling.dangling.search(text)
        if not fenced and (
            heading or _OPENS_ITEM.match(after) or text.startswith(("#", "```")) or after.startswith("```")
        ):
            yield start, line.end()
            start = following.start()
    yield start, len(paragraph)


def _split(language: str, text: str) -> Iterator[Span]:
    done = 0
    while done < len(text):
        stretch = text[done : done + STRETCH_CHARACTERS]
        pieces = [piece.strip() for piece in sentencex.segment(language, stretch) if piece.strip()]
        ends, at = [], 0
        for piece in pieces:
            at = max(stretch.find(piece, at), at) + len(piece)
            ends.append(min(at, len(stretch)))
        if done + len(stretch) < len(text) and len(ends) > 1:
            ends.pop()
        else:
            ends[-1:] = [len(stretch)]
        yield from pairwise([done, *(done + end for end in ends)])
        done += ends[-1]


def _is_cut_short(piece: str, spelling: Spelling) -> bool:
    """After an abbreviation or an initial. Two sentences taken for one come to less harm than half of one."""
    last = _LAST_WORD.search(piece[-30:]) if spelling.abbreviations else None
    return last is not None and (last[1].lower() in spelling.abbreviations or (len(last[1]) == 1 and last[1].isupper()))


def sentence_spans(paragraph: str, language: str) -> list[Span]:
    """A language without a pack is split as English is."""
    language = language if language in languages() else "en"
    spelling = grammar_of(language).spelling
    spans: list[Span] = []
    for first, last in _blocks(paragraph, spelling):
        if paragraph[first:last].lstrip().startswith("```"):
            spans.append((first, last))
            continue
        lead = _LEADING.match(paragraph, first, last)
        first = lead.end() if lead else first
        pieces: list[Span] = []
        for start, end in _split(language, re.sub(r"\s", " ", paragraph[first:last])):
            start, end = first + start, first + end
            opening = paragraph[start:end].lstrip()
            runs_on = (opening[:1].islower() or opening[:1] in ",;)") and not re.match(r"[a-z]+[A-Z]", opening)
            if pieces and (runs_on or _is_cut_short(paragraph[slice(*pieces[-1])], spelling)):
                start = pieces.pop()[0]
            pieces.append((start, end))
        for start, end in pieces:
            lead = _LEADING.match(paragraph, start, end)
            start = lead.end() if lead else start
            text = paragraph[start:end].rstrip()
            notes = _TRAILING.search(text, max(0, len(text) - 300))
            if text:
                spans.append((start, start + (notes.start() if notes else len(text))))
    return spans


def is_ended(sentence: str) -> bool:
    return bool(_ENDED.search(sentence[-12:]))
