"""A spoken sentence, and its forms as JSON and as a WAV file."""

import base64
import io
import wave
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO

from reader.errors import InputError
from reader.speech.words import WrittenWord

SAMPLES_A_SECOND = 22_050
# The format counts its bytes in 32 bits. This is 25 hours.
LARGEST_WAV_BYTES = 4_000_000_000
# About 20 seconds. Piper's memory grows with the square of this, so a longer sentence is said in pieces.
LONGEST_PHONEMES = 350
PAUSE_SECONDS = 0.25

Sounded = tuple[WrittenWord, str]  # A word, and its phonemes when it is said alone.


@dataclass(frozen=True)
class SpokenWord:
    """`start` and `end` are code points in the text; `begins` and `ends` are seconds in its sentence's audio."""

    start: int
    end: int
    begins: float
    ends: float


@dataclass(frozen=True)
class Speech:
    start: int
    end: int
    samples: bytes  # Mono, 16-bit.
    words: list[SpokenWord]

    def as_json(self) -> dict[str, object]:
        audio = io.BytesIO()
        write_wav([self], audio)
        words = [{"start": word.start, "end": word.end, "from": word.begins, "to": word.ends} for word in self.words]
        return {
            "start": self.start,
            "end": self.end,
            "audio": base64.b64encode(audio.getvalue()).decode(),
            "words": words,
        }


def pause(speed: float) -> bytes:
    """The silence after a sentence."""
    return bytes(2 * int(PAUSE_SECONDS / speed * SAMPLES_A_SECOND))


def write_wav(speeches: Iterable[Speech], file: IO[bytes]) -> None:
    """Write sentences as they come, one after another. The file must be able to seek."""
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, SAMPLES_A_SECOND, 0, "NONE", ""))
        for speech in speeches:
            if 2 * out.getnframes() + len(speech.samples) > LARGEST_WAV_BYTES:
                raise InputError("The text is too long for one sound file. Save it in parts.")
            out.writeframes(speech.samples)
