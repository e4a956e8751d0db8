"""Read text aloud on this computer, each sentence in the voice of its language."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import IO

from reader.errors import Cancelled
from reader.model.pack import open_part
from reader.options import check_speed, check_text, languages
from reader.parts import voice_part
from reader.paths import ASSETS
from reader.speech.espeak import EspeakSpeaker, lock
from reader.speech.piper import PiperSpeaker
from reader.speech.speech import LONGEST_PHONEMES, Sounded, Speech, write_wav
from reader.speech.words import Wording, WrittenWord
from reader.text.detection import HOME, language_of
from reader.text.sentences import sentence_spans

Speaker = PiperSpeaker | EspeakSpeaker


@cache
def _load(code: str) -> tuple[Speaker, Wording]:
    folder = ASSETS / code / "voice"
    wording = Wording(folder / "wording.toml")
    if (folder / "source.json").exists():
        return PiperSpeaker(open_part(voice_part(code))), wording
    return EspeakSpeaker(wording.voice or code), wording


def _pieces(speaker: Speaker, words: Iterator[WrittenWord]) -> Iterator[list[Sounded]]:
    held: list[Sounded] = []
    for word in words:
        alone = speaker.sound(word.said)[:LONGEST_PHONEMES]
        while held and sum(len(sounds) + 1 for _, sounds in held) + len(alone) > LONGEST_PHONEMES:
            breaths = [at for at, (before, _) in enumerate(held, 1) if before.said.endswith((",", ";", ":"))]
            cut = max(breaths, default=len(held))
            yield held[:cut]
            held = held[cut:]
        held.append((word, alone))
    yield held


def _sentences(text: str, hint: str | None) -> Iterator[tuple[int, int, str]]:
    """Each one's place and language. One that has no pack gets the voice of the text around it."""
    for paragraph in re.finditer(r"\S.*(?:\n[^\S\n]*\S.*)*", text):
        around = language_of(paragraph[0], hint)
        for first, last in sentence_spans(paragraph[0], around):
            own = around if last - first == len(paragraph[0]) else language_of(paragraph[0][first:last], around)
            code = next(code for code in (own, around, hint, HOME) if code in languages())
            yield paragraph.start() + first, paragraph.start() + last, str(code)


class Voice:
    def speak(
        self, text: str, speed: float = 1.0, cancelled: Callable[[], bool] = lambda: False, hint: str | None = None
    ) -> Iterator[Speech]:
        """Yield each sentence as it is ready. Raises Cancelled within a sentence of `cancelled()` turning true."""
        return self._speak(check_text(text), check_speed(speed), cancelled, hint)

    def _speak(self, text: str, speed: float, cancelled: Callable[[], bool], hint: str | None) -> Iterator[Speech]:
        for start, end, code in _sentences(text, hint):
            with lock:
                speaker, wording = _load(code)
            pieces = _pieces(speaker, wording.words(text, start, end))
            piece = next(pieces, None)
            while piece:
                if cancelled():
                    raise Cancelled
                following = next(pieces, None)
                stop = following[0][0].start if following else end
                samples, words = speaker.say(piece, speed)
                if words:
                    yield Speech(start, stop, samples, words)
                start, piece = stop, following


def voice() -> Voice:
    """Each language's voice is loaded once for the process, when it is first needed."""
    return Voice()


def save_audio(text: str, file: IO[bytes], speed: float = 1.0, cancelled: Callable[[], bool] = lambda: False) -> None:
    """Write `text`, read aloud, to a seekable binary file as WAV."""
    write_wav(voice().speak(text, speed, cancelled), file)
