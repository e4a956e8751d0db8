"""Text in, easy text out: the pipeline behind every interface."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, cast

from cachetools import LRUCache

from reader.errors import Cancelled
from reader.language.cards import CONTEXT_CHARACTERS, word_card
from reader.llm import LlmServer
from reader.model.pack import Progress, open_part
from reader.options import check_options, check_text, languages
from reader.parts import first_parts, voice_part
from reader.results import Paragraph, Rewrite, WordCard
from reader.rewrite.levels import Level
from reader.rewrite.rewriter import Rewriter, Verdict
from reader.text.detection import UNKNOWN, Found, detect, primary
from reader.text.prose import why_not_prose
from reader.text.readability import whole_words
from reader.text.sentences import Span, paragraphs_of, sentence_spans
from reader.turns import Turns, Urgency

if TYPE_CHECKING:
    from reader.rewrite.t5 import T5Proposer

# After a request's first paragraph, about this many sentences are worked on together.
GROUP_SENTENCES = 32
CACHED_CHARACTERS = 500_000


class _Order(NamedTuple):
    level: str
    decoding: str
    method: str | None
    cancelled: Callable[[], bool]
    cache: bool


@dataclass
class _Line:
    """A sentence on its way through."""

    span: Span
    text: str  # After `whole_words`, so it may differ from the span.
    language: str
    verdict: Verdict | None


@dataclass
class _Draft:
    source: str
    language: str
    lines: list[_Line]

    def limited_to(self, language: str | None) -> "_Draft":
        for line in self.lines if language else ():
            if line.language != language:
                line.verdict = line.verdict or ("skipped", line.text, "This computer is set to another language.")
        return self

    def finished(self, level: str) -> Paragraph:
        rewrites = []
        for line in self.lines:
            status, easy, reason = cast(Verdict, line.verdict)
            source = self.source[slice(*line.span)]
            rewrites.append(Rewrite(source, easy if status == "simplified" else source, *line.span, status, reason))
        edges = [0, *(edge for line in self.lines for edge in line.span), len(self.source)]
        pieces = [self.source[start:end] for start, end in pairwise(edges)]
        pieces[1::2] = [rewrite.text for rewrite in rewrites]
        return Paragraph(self.source, "".join(pieces), level, self.language, rewrites)


class Simplifier:
    """Loads the model, and builds it first if this is the first run. One instance can serve many threads.

    A `lazy` one leaves that until a sentence needs the model, which text in another language never does.
    """

    def __init__(
        self, progress: Progress | None = None, threads: int = 0, llm: LlmServer | None = None, lazy: bool = False
    ) -> None:
        self._progress, self._threads, self._llm = progress, threads, llm
        self._rewriters: dict[str, Rewriter] = {}
        self._loading = threading.RLock()
        self._turns = Turns()
        self._recent_lock = threading.Lock()
        self._recent: LRUCache[tuple[str, str, Level, str], Verdict] = LRUCache(
            CACHED_CHARACTERS, lambda verdict: len(verdict[1]) + 50
        )
        english = self.rewriter("en")
        self.language, self.levels = english.language, english.levels
        # The voice is built last, so without it the first run has not finished.
        if not voice_part().folder().exists():
            for part in first_parts():
                open_part(part, progress)
        if not lazy:
            english.language.load_parser()
            english.proposer()

    @cached_property
    def proposer(self) -> "T5Proposer":
        return cast("T5Proposer", self.rewriter("en").proposer("t5"))

    def rewriter(self, code: str) -> Rewriter:
        """A language's pack is loaded the first time that it is needed."""
        if code not in self._rewriters:
            with self._loading:
                if code not in self._rewriters:
                    self._rewriters[code] = Rewriter(code, self.rewriter, self._progress, self._threads, self._llm)
        return self._rewriters[code]

    def simplify(
        self,
        text: str,
        level: str = "plain",
        language: str | None = None,
        decoding: str = "greedy",
        lines: bool = False,
        *,
        method: str | None = None,
        hint: str | None = None,
    ) -> list[Paragraph]:
        """Rewrite each paragraph of `text`. They are parted by empty lines or, with `lines`, are one to a line."""
        sources = list(paragraphs_of(check_text(text), lines))
        return list(self.stream(sources, level, language, decoding, method=method, hint=hint))

    def stream(
        self,
        sources: Iterable[str],
        level: str = "plain",
        language: str | None = None,
        decoding: str = "greedy",
        cancelled: Callable[[], bool] = lambda: False,
        *,
        method: str | None = None,
        hint: str | None = None,
        background: bool = False,
        cache: bool = True,
        only: str | None = None,
    ) -> Iterator[Paragraph]:
        """Yield each paragraph as it is ready. Raises Cancelled within a decoder step of `cancelled()` turning true.

        A list is quicker than an iterator, which is never read ahead. Other callers overtake `background` work.
        With `only`, sentences in any other language are skipped.
        """
        check_options(level, language, decoding, method)
        order = _Order(level, decoding, method, cancelled, cache and method is None)
        drafts = (self._draft(source, primary(language), primary(hint), cancelled) for source in sources)
        drafts = (draft.limited_to(only) for draft in drafts)
        return self._stream(drafts, order, background, GROUP_SENTENCES if isinstance(sources, Sequence) else 0)

    def look_up(self, text: str, at: int, hint: str | None = None) -> WordCard | None:
        """Explain the word at code point `at` of `text`, if the lexicon has it."""
        code = self._detect(text[max(at - CONTEXT_CHARACTERS, 0) : at + CONTEXT_CHARACTERS], primary(hint)).code
        return word_card(self.rewriter(code).language if code in languages() else self.language, text, at)

    def _detect(self, text: str, hint: str | None) -> Found:
        return detect(text, hint, lambda code: self.rewriter(code).language)

    def _draft(self, source: str, code: str | None, hint: str | None, cancelled: Callable[[], bool]) -> _Draft:
        """Find the sentences and their languages, and give the verdict on those that no method should see."""
        check_text(source)
        whole = Found(code) if code else self._detect(source, hint)
        # One sentence is too little to overrule a paragraph in a neighbouring language.
        mixed = not code and (whole.code in languages() or whole == UNKNOWN)
        lines = []
        for start, end in sentence_spans(source, whole.code):
            if cancelled():
                raise Cancelled
            text, found = whole_words(source[start:end]), whole
            reason = why_not_prose(text) if found.code in languages() else None
            if mixed and not reason and end - start < len(source):
                found = self._detect(text, hint if whole == UNKNOWN else whole.code)
                reason = why_not_prose(text) if whole == UNKNOWN else None
            if found.code not in languages():
                reason = f"Plainread cannot make {found.name} easier yet."
            reason = reason or self.rewriter(found.code).why_not_ready()
            lines.append(_Line((start, end), text, found.code, ("skipped", text, reason) if reason else None))
        return _Draft(source, whole.code, lines)

    def _stream(self, drafts: Iterator[_Draft], order: _Order, background: bool, ahead: int) -> Iterator[Paragraph]:
        urgency = Urgency.BACKGROUND if background else Urgency.CLICK
        # The first paragraph goes alone, so that it is as quick as if nothing followed it.
        wanted = 0
        while group := _gather(drafts, wanted):
            waiting = [line for draft in group for line in draft.lines if line.verdict is None]
            for first in range(0, len(waiting), 2 * GROUP_SENTENCES):
                self._settle(waiting[first : first + 2 * GROUP_SENTENCES], order, urgency)
                urgency, wanted = max(urgency, Urgency.READING_ON), ahead
            yield from (draft.finished(order.level) for draft in group)

    def _settle(self, lines: list[_Line], order: _Order, urgency: Urgency) -> None:
        def key(line: _Line) -> tuple[str, str, Level, str]:
            return line.text, line.language, self.rewriter(line.language).levels[order.level], order.decoding

        def unknown() -> list[_Line]:
            for line in lines if order.cache else ():
                with self._recent_lock:
                    line.verdict = line.verdict or self._recent.get(key(line))
            return [line for line in lines if line.verdict is None]

        if not (waiting := unknown()):
            return
        with self._turns.take(urgency, order.cancelled, frozenset(map(key, waiting))) as pause:
            # Whoever held the turn may have been working on the same sentences.
            waiting = unknown()
            for code in dict.fromkeys(line.language for line in waiting):
                rewriter, its_lines = self.rewriter(code), [line for line in waiting if line.language == code]
                texts, level = [line.text for line in its_lines], rewriter.levels[order.level]
                verdicts = rewriter.rewrite(texts, level, order.method, order.decoding, pause)
                for line, verdict in zip(its_lines, verdicts, strict=True):
                    line.verdict = verdict
                    if order.cache and len(verdict[1]) < CACHED_CHARACTERS // 100:
                        with self._recent_lock:
                            self._recent[key(line)] = verdict


def _gather(drafts: Iterator[_Draft], sentences: int) -> list[_Draft]:
    """The next paragraph, and as many more as it takes to hold that many sentences."""
    group: list[_Draft] = []
    for draft in drafts:
        group.append(draft)
        if (sentences := sentences - max(len(draft.lines), 1)) <= 0:
            break
    return group
