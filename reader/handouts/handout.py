"""A document, rewritten and ready to be saved."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from reader.admin import read_settings
from reader.documents import Block
from reader.documents.block import tidy
from reader.documents.language import main_language
from reader.errors import Cancelled, InputError
from reader.handouts.glossary import Term, glossary_in
from reader.messages import say
from reader.options import LEVELS
from reader.results import Paragraph
from reader.text.detection import language_of

if TYPE_CHECKING:
    from reader.simplifier import Simplifier

# May stand among the levels, for the text as it was written.
ORIGINAL = "original"
NOTE = "A computer made this easier. It can be wrong. Ask someone if it is about health or money."
# The teacher's own wording, by level and original sentence (`Rewrite.source`).
Corrections = Mapping[tuple[str, str], str]


@dataclass(frozen=True)
class Version:
    """The whole text at one level, with the hard words that are left in it."""

    level: str
    blocks: list[Block]
    glossary: list[Term]


@dataclass(frozen=True)
class Handout:
    title: str
    versions: list[Version]
    language: str = "en"  # Of most of the text, and so of the words that we add to it.

    @property
    def glossary_title(self) -> str:
        return say("What the words mean", self.language)

    def language_of(self, text: str) -> str:
        return language_of(text, self.language)

    def notes(self, version: Version) -> list[str]:
        """What stands above a version. A pupil who is given just one is not told that it is the easiest."""
        level = say(version.level.title(), self.language).lower()
        label = [say("Level: {}.", self.language, level)] if len(self.versions) > 1 else []
        return label if version.level == ORIGINAL else [*label, say(NOTE, self.language)]


def _corrected(paragraph: Paragraph, corrections: Corrections) -> str:
    text, done = "", 0
    for sentence in paragraph.sentences:
        text += paragraph.source[done : sentence.start]
        text += corrections.get((paragraph.level, sentence.source), sentence.text)
        done = sentence.end
    return tidy(text + paragraph.source[done:])


def levels_in_force(levels: Iterable[str]) -> list[str]:
    """Each once, with a locked level in the place of any other."""
    settings = read_settings()
    return list(dict.fromkeys(level if level == ORIGINAL else settings.level_for(level) for level in levels))


def make_handout(
    simplifier: "Simplifier",
    title: str,
    blocks: Iterable[Block],
    levels: Sequence[str],
    corrections: Corrections | None = None,
    glossary: bool = True,
    known: Iterable[Paragraph] = (),
    progress: Callable[[float], None] = lambda share: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Handout:
    """Rewrite whatever is not already among the `known` paragraphs. Raises Cancelled soon after `cancelled()`."""
    if not levels or not all(level in (ORIGINAL, *LEVELS) for level in levels):
        raise InputError(f"Choose one level or more from: {', '.join((ORIGINAL, *LEVELS))}.")
    blocks, levels = list(blocks), levels_in_force(levels)
    language = main_language(blocks, read_settings().language)
    ready = {(paragraph.level, paragraph.source): paragraph for paragraph in known}

    def stream(level: str) -> Iterator[Paragraph]:
        """All at once, so that they are worked on in batches. They come back in the order that they are needed."""
        texts = dict.fromkeys(text for block in blocks for text in block.texts if (level, text) not in ready)
        limits = read_settings().limits(level, language)
        yield from simplifier.stream(list(texts), cancelled=cancelled, background=True, **limits)

    def rewrite(fresh: Iterator[Paragraph], level: str, text: str) -> str:
        if (level, text) not in ready:
            ready[level, text] = next(fresh)
        return _corrected(ready[level, text], corrections or {})

    versions: list[Version] = []
    for level in levels:
        fresh = stream(level)
        easy: list[Block] = []
        terms: set[Term] = set()
        for block in blocks:
            if cancelled():
                raise Cancelled
            easy.append(block if level == ORIGINAL else block.rewritten(partial(rewrite, fresh, level)))
            for text in easy[-1].texts if glossary else ():
                terms |= glossary_in(simplifier, text, language)
            progress((len(versions) + len(easy) / len(blocks)) / len(levels))
        versions.append(
            Version(level, easy, sorted(terms, key=lambda t: (t.language, t.word.casefold(), t.explanation)))
        )
    return Handout(tidy(title), versions, language)
