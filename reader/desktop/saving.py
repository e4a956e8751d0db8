"""Make a handout from an open document, and send it to the window as lines of progress and then of content."""

import base64
import io
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from reader.desktop.document import Document
from reader.handouts import MEDIA_TYPES, ORIGINAL, make_handout, write_handout

if TYPE_CHECKING:
    from reader.simplifier import Simplifier

# About an hour and a half of speech, which is 250 MB in memory.
MOST_SPOKEN_CHARACTERS = 80_000
TOO_LONG_TO_SPEAK = "This text is too long to save as sound. Try one level, or a part of the text."
LINE_BYTES = 750_000


def handout_lines(
    document: Document,
    simplifier: "Simplifier",
    levels: list[str],
    suffix: str,
    glossary: bool,
    speed: float,
    cancelled: Callable[[], bool],
) -> Iterator[dict[str, Any]]:
    characters = 0
    for part in document.each_part(cancelled):
        characters += len(levels) * sum(len(text) for block in part.blocks for text in block.texts)
        if suffix == "wav" and characters > MOST_SPOKEN_CHARACTERS:
            yield {"error": TOO_LONG_TO_SPEAK}
            return
    # A handout that stopped short would look whole.
    if document.error:
        yield {"error": document.error}
        return
    texts = [text for block in document.blocks for text in block.texts]
    easy_levels = [level for level in levels if level != ORIGINAL]
    known = []
    for level in easy_levels:
        for paragraph in document.rewrite(simplifier, level, texts, cancelled, background=True):
            known.append(paragraph)
            yield {"share": len(known) / (len(texts) * len(easy_levels))}
    corrections = {
        (level, source): text
        for level, texts in list(document.recent.corrections.items())
        for source, text in list(texts.items())
    }
    handout = make_handout(
        simplifier, document.recent.title, document.blocks, levels, corrections, glossary, known, cancelled=cancelled
    )
    file = io.BytesIO()
    write_handout(handout, suffix, file, speed, cancelled)
    file.seek(0)
    while data := file.read(LINE_BYTES):
        yield {"data": base64.b64encode(data).decode()}
    yield {"type": MEDIA_TYPES[suffix]}
