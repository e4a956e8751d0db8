"""The ONNX sessions of one T5."""

import json
import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from reader.model.table import Table
from reader.model.weights import Floats

Ints = NDArray[np.int64]
START, END = 0, 1
CPU, GPU = "CPUExecutionProvider", "CUDAExecutionProvider"


def _distance_buckets(count: int, max_distance: int) -> Ints:
    """T5's bucket for each distance up to `max_distance`: exact when near, logarithmic when far."""
    exact = count // 2
    distance = np.arange(max_distance + 1)
    ratio = np.log(np.maximum(distance, 1) / exact) / math.log(max_distance / exact)
    far = np.minimum(exact + (ratio * (count - exact) + 1e-9).astype(np.int64), count - 1)
    return np.where(distance < exact, distance, far)


class Network:
    def __init__(self, folder: Path, threads: int = 0, provider: str = CPU) -> None:
        shape = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        self.cache_shape: tuple[int, int, int] = (2 * shape["layers"], shape["heads"], shape["head_width"])
        self.hidden_bucket: int = shape["buckets"]
        self.past_buckets = _distance_buckets(shape["buckets"], shape["max_distance"])
        self._side_buckets = _distance_buckets(shape["buckets"] // 2, shape["max_distance"])
        self.embeddings, self.head = Table(folder / "embeddings.npy"), Table(folder / "head.npy")

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_mem_pattern = False
        # Otherwise the idle session's threads spin against the busy one's.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # A thread that spins for long takes the core from its partner, whenever another program is busy too.
        options.add_session_config_entry("session.intra_op.spin_duration_us", "150")
        load = partial(onnxruntime.InferenceSession, sess_options=options, providers=[provider], enable_fallback=False)
        with ThreadPoolExecutor() as loaders:
            self._encoder, self.decoder = loaders.map(load, (folder / "encoder.onnx", folder / "decoder.onnx"))
        self.provider: str = self.decoder.get_providers()[0]
        self.device = "cuda" if self.provider == GPU else None
        self.share(np.array([END]))

    def share(self, tokens: Ints) -> None:
        """Open these tokens to every sentence. Their rows of the output layer are then made ready only once."""
        self.shared = tokens
        self.shared_head = np.ascontiguousarray(self.head[tokens].T)

    def encode(self, tokens: Sequence[int]) -> Floats:
        """The keys and values for every decoder layer: [slot, head, token, width]."""
        ahead = np.arange(len(tokens)) - np.arange(len(tokens))[:, None]
        buckets = self._side_buckets.take(np.abs(ahead), mode="clip") + (ahead > 0) * (self.hidden_bucket // 2)
        inputs = {"embedded": self.embeddings[np.array(tokens)][None], "buckets": buckets[None]}
        memory: Floats = self._encoder.run(None, inputs)[0]
        return memory.reshape(len(tokens), *self.cache_shape).transpose(1, 2, 0, 3)
