"""Read text aloud with a Piper voice, on this computer."""

import json
import re
import threading
from collections.abc import Callable, Iterator
from functools import cache
from typing import IO

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.phonemize_espeak import EspeakPhonemizer

from reader.errors import Cancelled
from reader.model.pack import open_part
from reader.options import check_speed, check_text
from reader.parts import voice_part
from reader.paths import ASSETS
from reader.speech.building import NETWORK, SETTINGS
from reader.speech.speech import SAMPLES_A_SECOND, Speech, SpokenWord, write_wav
from reader.speech.timing import phoneme_spans
from reader.speech.words import Wording, WrittenWord
from reader.text.sentences import sentence_spans

# About 20 seconds. The network's memory grows with the square of this, so a longer sentence is said in pieces.
LONGEST_PHONEMES = 350
# Each sound is rounded up to whole frames, so this share of a sentence's length does not follow the speed.
FIXED_SHARE = 0.2
PAUSE_SECONDS = 0.25
LOUDEST_SAMPLE = 30_000
# espeak-ng has one state for the whole process, and one sentence at a time bounds the memory.
_lock = threading.RLock()

Sounded = tuple[WrittenWord, str]  # A word, and its phonemes when it is said alone.


class Voice:
    def __init__(self) -> None:
        folder = open_part(voice_part())
        options = onnxruntime.SessionOptions()
        # An arena would keep the memory of the longest sentence for good.
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        session = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        self._piper = PiperVoice(session, PiperConfig.from_dict(json.loads((folder / SETTINGS).read_bytes())))
        # Piper's own `phonemize` would take the reader's [[brackets]] for phonemes.
        self._espeak = EspeakPhonemizer()
        self._wording = Wording(ASSETS / "en" / "voice" / "wording.toml")

    def _phonemes(self, text: str) -> str:
        config = self._piper.config
        with _lock:
            sentences = self._espeak.phonemize(config.espeak_voice, text)
        return "".join(sound for sound in " ".join(map("".join, sentences)) if sound in config.phoneme_id_map)

    def _pieces(self, words: Iterator[WrittenWord]) -> Iterator[list[Sounded]]:
        held: list[Sounded] = []
        for word in words:
            alone = self._phonemes(word.said)[:LONGEST_PHONEMES]
            while held and sum(len(sounds) + 1 for _, sounds in held) + len(alone) > LONGEST_PHONEMES:
                breaths = [at for at, (before, _) in enumerate(held, 1) if before.said.endswith((",", ";", ":"))]
                cut = max(breaths, default=len(held))
                yield held[:cut]
                held = held[cut:]
            held.append((word, alone))
        yield held

    def _say(self, piece: list[Sounded], speed: float) -> tuple[bytes, list[SpokenWord]]:
        phonemes = self._phonemes(" ".join(word.said for word, _ in piece))[: 2 * LONGEST_PHONEMES]
        spans = zip(piece, phoneme_spans(phonemes, [alone for _, alone in piece]), strict=True)
        heard = [(word, start, end) for (word, _), (start, end) in spans if start < end and word.start < word.end]
        if not heard:
            return b"", []
        ids = self._piper.phonemes_to_ids(list(phonemes))
        stretch = (1 / speed - FIXED_SHARE) / (1 - FIXED_SHARE)
        with _lock:
            audio, lengths = self._piper.phoneme_ids_to_audio(ids, SynthesisConfig(length_scale=stretch), True)
        # The ids are a start mark and then the phonemes, each followed by a filler.
        edges = (np.cumsum(np.asarray(lengths))[1::2] / SAMPLES_A_SECOND).round(3).tolist()
        samples = (audio * (LOUDEST_SAMPLE / max(np.abs(audio).max(), 0.1))).astype("<i2")
        pause = bytes(2 * int(PAUSE_SECONDS / speed * SAMPLES_A_SECOND))
        return samples.tobytes() + pause, [
            SpokenWord(w.start, w.end, edges[start], edges[end]) for w, start, end in heard
        ]

    def speak(self, text: str, speed: float = 1.0, cancelled: Callable[[], bool] = lambda: False) -> Iterator[Speech]:
        """Yield each sentence as it is ready. Raises Cancelled within a sentence of `cancelled()` turning true."""
        return self._speak(check_text(text), check_speed(speed), cancelled)

    def _speak(self, text: str, speed: float, cancelled: Callable[[], bool]) -> Iterator[Speech]:
        for paragraph in re.finditer(r"\S.*(?:\n[^\S\n]*\S.*)*", text):
            for first, last in sentence_spans(paragraph[0], "en"):
                start, end = paragraph.start() + first, paragraph.start() + last
                pieces = self._pieces(self._wording.words(text, start, end))
                piece = next(pieces, None)
                while piece:
                    if cancelled():
                        raise Cancelled
                    following = next(pieces, None)
                    stop = following[0][0].start if following else end
                    samples, words = self._say(piece, speed)
                    if words:
                        yield Speech(start, stop, samples, words)
                    start, piece = stop, following


_load = cache(Voice)


def voice() -> Voice:
    """The process's one voice, loaded on first use."""
    with _lock:
        return _load()


def save_audio(text: str, file: IO[bytes], speed: float = 1.0, cancelled: Callable[[], bool] = lambda: False) -> None:
    """Write `text`, read aloud, to a seekable binary file as WAV."""
    write_wav(voice().speak(text, speed, cancelled), file)
