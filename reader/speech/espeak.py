"""espeak-ng, which sounds out words for Piper, and is itself the voice of a language that has no Piper voice.

Piper's binding only finds phonemes, but on every system it holds the whole library and exports its C interface.
"""

import ctypes
import threading
from bisect import bisect_right
from functools import cache
from itertools import accumulate
from typing import Any

from piper import espeakbridge
from piper.phonemize_espeak import EspeakPhonemizer

from reader.errors import PackError
from reader.speech.speech import SAMPLES_A_SECOND, Sounded, SpokenWord, pause

# The library's own 175 is too quick for a voice that takes some getting used to. Half of this is its slowest.
WORDS_A_MINUTE = 160
# From speak_lib.h. With no other flag than UTF-8, the reader's <tags> and [[brackets]] stay text.
_END_OF_LIST, _WORD, _RATE, _BY_CHARACTER, _UTF8 = 0, 1, 1, 1, 1
# espeak-ng has one state for the whole process, and one sentence at a time bounds the memory.
lock = threading.RLock()


class _Event(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int) for name in ("type", "message", "text_position", "length", "audio_position", "sample")),
        ("user_data", ctypes.c_void_p),
        ("id", ctypes.c_char * 8),
    )


_Listener = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(_Event))


@cache
def _started() -> tuple[EspeakPhonemizer, ctypes.CDLL]:
    library = ctypes.CDLL(espeakbridge.__file__)
    library.espeak_Synth.argtypes = (ctypes.c_char_p, ctypes.c_size_t, *[ctypes.c_uint] * 4, *[ctypes.c_void_p] * 2)
    return EspeakPhonemizer(), library


def phonemes(voice: str, text: str) -> str:
    with lock:
        return " ".join(map("".join, _started()[0].phonemize(voice, text)))


def _synthesise(voice: str, text: str, speed: float) -> tuple[bytes, list[tuple[int, float]]]:
    """The samples, and where each word starts in the text and in time."""
    chunks: list[bytes] = []
    starts: list[tuple[int, float]] = []

    def listen(samples: int | None, count: int, events: Any) -> int:
        chunks.append(ctypes.string_at(samples, 2 * count) if samples else b"")
        for event in events:
            if event.type == _END_OF_LIST:
                break
            if event.type == _WORD:
                starts.append((event.text_position - 1, event.audio_position / 1000))
        return 0

    data, listener = text.encode(), _Listener(listen)
    with lock:
        library = _started()[1]
        if library.espeak_SetVoiceByName(voice.encode()):
            raise PackError(f"espeak-ng has no voice called {voice}.")
        library.espeak_SetParameter(_RATE, round(WORDS_A_MINUTE * speed), 0)
        library.espeak_SetSynthCallback(listener)
        library.espeak_Synth(data, len(data) + 1, 0, _BY_CHARACTER, 0, _UTF8, None, None)
    return b"".join(chunks), starts


class EspeakSpeaker:
    def __init__(self, voice: str) -> None:
        self._voice = voice

    def sound(self, text: str) -> str:
        return phonemes(self._voice, text)

    def say(self, piece: list[Sounded], speed: float) -> tuple[bytes, list[SpokenWord]]:
        samples, starts = _synthesise(self._voice, " ".join(word.said for word, _ in piece), speed)
        edges = list(accumulate(len(word.said) + 1 for word, _ in piece))
        begun = {bisect_right(edges, place): seconds for place, seconds in reversed(starts)}
        length = len(samples) / 2 / SAMPLES_A_SECOND
        # A fixed phrase, such as "потому что", is reported as one word. Its words share its time by their sounds.
        runs: list[tuple[float, list[Sounded]]] = []
        for number, (word, sounds) in enumerate(piece):
            if word.start < word.end and any(map(str.isalpha, sounds)):
                if not runs or runs[-1][0] < begun.get(number, 0) < length:
                    runs.append((min(begun.get(number, 0), length), []))
                runs[-1][1].append((word, sounds))
        words = []
        for at, (begins, run) in enumerate(runs, 1):
            ends = runs[at][0] if at < len(runs) else length
            sizes = list(accumulate((len(sounds) for _, sounds in run), initial=0))
            times = [round(begins + (ends - begins) * size / sizes[-1], 3) for size in sizes]
            words += [SpokenWord(word.start, word.end, *times[n : n + 2]) for n, (word, _) in enumerate(run)]
        return samples + pause(speed), words
