"""Save a handout, read aloud."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO

from reader.documents.block import BULLET
from reader.handouts.handout import Handout
from reader.speech.speech import write_wav
from reader.speech.voice import voice


def script(handout: Handout) -> Iterator[str]:
    """What is said. Code is left out."""
    for version in handout.versions:
        yield from handout.notes(version)
        for block in version.blocks:
            if block.marker.strip(BULLET):
                yield f"{block.marker.strip('().')}:"
            yield from [block.caption_in(handout.language)] if block.kind == "picture" and block.text else block.texts
        if version.glossary:
            yield handout.glossary_title
        yield from (f"{term.word}: {term.explanation}." for term in version.glossary)


def write_audio(handout: Handout, file: IO[bytes], speed: float, cancelled: Callable[[], bool]) -> None:
    spoken = (voice().speak(text, speed, cancelled, handout.language) for text in script(handout))
    write_wav(chain.from_iterable(spoken), file)
