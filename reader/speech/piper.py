"""A Piper voice: a small network that sounds close to a person."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from reader.errors import PackError
from reader.speech.building import NETWORK, SETTINGS
from reader.speech.espeak import lock, phonemes
from reader.speech.speech import LONGEST_PHONEMES, SAMPLES_A_SECOND, Sounded, SpokenWord, pause
from reader.speech.timing import phoneme_spans

# Each sound is rounded up to whole frames, so this share of a sentence's length does not follow the speed.
FIXED_SHARE = 0.2
LOUDEST_SAMPLE = 30_000


class PiperSpeaker:
    def __init__(self, folder: Path) -> None:
        config = PiperConfig.from_dict(json.loads((folder / SETTINGS).read_bytes()))
        if config.sample_rate != SAMPLES_A_SECOND:
            raise PackError(f"A Piper voice must have {SAMPLES_A_SECOND} samples a second. Name a medium one.")
        options = onnxruntime.SessionOptions()
        # An arena would keep the memory of the longest sentence for good.
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        # Optimising this graph's thousands of nodes holds up the first sound by half a second, and makes it no quicker.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        session = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        self._piper = PiperVoice(session, config)

    def sound(self, text: str) -> str:
        # Piper's own `phonemize` would take the reader's [[brackets]] for phonemes.
        config = self._piper.config
        return "".join(sound for sound in phonemes(config.espeak_voice, text) if sound in config.phoneme_id_map)

    def say(self, piece: list[Sounded], speed: float) -> tuple[bytes, list[SpokenWord]]:
        sounds = self.sound(" ".join(word.said for word, _ in piece))[: 2 * LONGEST_PHONEMES]
        spans = zip(piece, phoneme_spans(sounds, [alone for _, alone in piece]), strict=True)
        heard = [(word, start, end) for (word, _), (start, end) in spans if start < end and word.start < word.end]
        if not heard:
            return b"", []
        ids = self._piper.phonemes_to_ids(list(sounds))
        stretch = (1 / speed - FIXED_SHARE) / (1 - FIXED_SHARE)
        with lock:
            audio, lengths = self._piper.phoneme_ids_to_audio(ids, SynthesisConfig(length_scale=stretch), True)
        # The ids are a start mark and then the phonemes, each followed by a filler.
        edges = (np.cumsum(np.asarray(lengths))[1::2] / SAMPLES_A_SECOND).round(3).tolist()
        samples = (audio * (LOUDEST_SAMPLE / max(np.abs(audio).max(), 0.1))).astype("<i2")
        return samples.tobytes() + pause(speed), [
            SpokenWord(w.start, w.end, edges[start], edges[end]) for w, start, end in heard
        ]
