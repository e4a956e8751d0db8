"""A table of one vector for each token, read a row at a time. Mapped, all of it would soon count as our memory."""

import threading
import weakref
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reader.model.weights import Floats


class Table:
    def __init__(self, path: Path) -> None:
        self._file = path.open("rb", buffering=0)
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        np.lib.format.read_magic(self._file)
        (self._rows, self.width), _, self._type = np.lib.format.read_array_header_1_0(self._file)
        self._start = self._file.tell()

    def __len__(self) -> int:
        return self._rows

    def __getitem__(self, tokens: NDArray[np.int64]) -> Floats:
        rows = np.empty((len(tokens), self.width), self._type)
        with self._lock:
            for token, row in zip(tokens.tolist(), rows, strict=True):
                self._file.seek(self._start + token * row.nbytes)
                self._file.readinto(row)
        return rows.astype(np.float32)
