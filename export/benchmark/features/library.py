"""The Python interface. After the start, everything is loaded already, and the result cache is off."""

import io
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

from export.benchmark.features.files import SCAN
from export.benchmark.features.samples import HARD_WORD, PAGE, SENTENCE, Samples
from export.benchmark.features.timing import Timings, typical
from export.benchmark.measuring import milliseconds
from export.benchmark.texts import WARM_UP
from reader.documents import Block, open_document
from reader.handouts import ORIGINAL, Handout, make_handout, write_handout
from reader.simplifier import Simplifier
from reader.speech.voice import voice

_product = cache(Simplifier)


def _simplify(*paragraphs: str, method: str | None = None) -> None:
    list(_product().stream(paragraphs, cache=False, method=method))


def _first_sound(text: str) -> None:
    next(voice().speak(text))


def _open(path: Path) -> None:
    list(open_document(path))


def _handout(paragraphs: list[str], glossary: bool = True) -> Handout:
    return make_handout(
        _product(), "Sample", [Block("paragraph", text) for text in paragraphs], [ORIGINAL], None, glossary
    )


def _write(handout: Handout, suffix: str) -> None:
    write_handout(handout, suffix, io.BytesIO())


def run(samples: Samples) -> Timings:
    if samples.is_usual:
        start = [sys.executable, "-c", "from reader import Simplifier; Simplifier()"]
        yield "A new process makes a `Simplifier`", "", typical(partial(subprocess.run, start, check=True))
    _simplify(WARM_UP)
    yield "Simplify", SENTENCE, typical(partial(_simplify, samples.sentences))
    yield "Simplify", PAGE, typical(partial(_simplify, *samples.paragraphs))
    for method in "split", "phrases", "words":
        _simplify(WARM_UP, method=method)
        yield f"Simplify by `{method}`", PAGE, typical(partial(_simplify, *samples.paragraphs, method=method))
    yield "Word card", PAGE, typical(partial(_product().look_up, samples.tappable, samples.tappable.rindex(HARD_WORD)))
    _first_sound(WARM_UP)
    yield "First sound", PAGE, typical(partial(_first_sound, samples.page))
    for name, path in samples.files.items():
        # Ten scanned pages would take a quarter of the run. The window times the first of them.
        if samples.is_usual or name != SCAN:
            yield f"Read all of {name}", PAGE, typical(partial(_open, path))
    yield "Make a glossary", PAGE, milliseconds(partial(_handout, samples.paragraphs))
    for name, suffix in ("Word", "docx"), ("HTML", "html"):
        yield f"Write {name}", PAGE, typical(partial(_write, _handout(samples.paragraphs), suffix))
    yield "Write sound", SENTENCE, typical(partial(_write, _handout([samples.sentences], glossary=False), "wav"))
