"""The cached state of the sentences that are being decoded together."""

from typing import NamedTuple

import numpy as np
from onnxruntime import OrtValue

from reader.model.network import Ints, Network
from reader.model.weights import Floats

HIDDEN = -1e30
# Keys are padded to whole vector registers, so that padding never changes the order of a sum.
KEY_STEP = 16
# A single row takes another kernel, which rounds differently.
FEWEST_ROWS = 2


class Feed(NamedTuple):
    """One sentence's new tokens, to be cached from place `first` on."""

    tokens: list[int]
    first: int
    distances: Ints  # [token, place]: how far back each cached token lies. A negative one is hidden.


def _round_up(count: int) -> int:
    return -(-count // KEY_STEP) * KEY_STEP


class Batch:
    """Each sentence has a seat, which the next can take. The graph writes keys and values straight into the cache."""

    def __init__(self, network: Network, seats: int, longest_prompt: int, room: int, most_own_tokens: int) -> None:
        self._network = network
        slots, heads, width = network.cache_shape
        source = _round_up(longest_prompt)
        self._memory = np.zeros((slots, seats, heads, source, width), np.float32)
        self._padding = np.zeros((seats, 1, 1, source), np.float32)
        self._head = np.zeros((seats, _round_up(most_own_tokens + 1), network.head.width), np.float32)
        self._cache = list(np.zeros((slots, seats, heads, _round_up(room), width), np.float32))
        self._on_device: list[OrtValue] = []
        self._values: dict[str, OrtValue] = {}
        self._bound_seats = 0

    def seat(self, seat: int, memory: Floats, own_tokens: Ints) -> None:
        """Start a sentence. What the last one left there is hidden, and need not be cleared."""
        self._memory[:, seat, :, : memory.shape[2]] = memory
        self._padding[seat, ..., : memory.shape[2]] = 0
        self._padding[seat, ..., memory.shape[2] :] = HIDDEN
        self._head[seat, : len(own_tokens)] = self._network.head[own_tokens]
        if self._network.device:
            self._bound_seats = 0

    def _grow(self, places: int) -> None:
        """A layer at a time, so that the old cache and the new are not both held whole."""
        if self._on_device:
            self._cache = [value.numpy() for value in self._on_device]
        self._on_device, self._values, self._bound_seats = [], {}, 0
        self._binding = self._network.decoder.io_binding()
        more = _round_up(places) - self._cache[0].shape[2]
        for slot, old in enumerate(self._cache):
            self._cache[slot] = np.pad(old, ((0, 0), (0, 0), (0, more), (0, 0)))

    def _bind(self, seats: int) -> None:
        """On the CPU the graph works in our own arrays. A device gets copies, and keeps its cache between steps."""
        network, device = self._network, self._network.device

        def value(array: Floats) -> OrtValue:
            if not device:
                return OrtValue.ortvalue_from_numpy(array)
            copy = OrtValue.ortvalue_from_shape_and_type(array.shape, np.float32, device)
            copy.update_inplace(array)
            return copy

        caches = self._on_device or [value(cache[:seats]) for cache in self._cache]
        self._on_device = caches if device else []
        self._values = {"head": value(self._head[:seats]), "shared_head": value(network.shared_head)}
        self._values |= {f"memory{slot}": value(memory[:seats]) for slot, memory in enumerate(self._memory)}
        self._values |= {f"cache{slot}": cache for slot, cache in enumerate(caches)}
        self._binding = network.decoder.io_binding()
        for name, bound in self._values.items():
            self._binding.bind_ortvalue_input(name, bound)
        for slot, cache in enumerate(caches):
            self._binding.bind_ortvalue_output(f"updated{slot}", cache)
        self._bound_seats = seats

    def step(self, feeds: dict[int, Feed]) -> list[Floats]:
        """Score what follows each token that each seat is fed: [token, the shared tokens and then the seat's own]."""
        network = self._network
        if (needed := max(feed.distances.shape[1] for feed in feeds.values())) > self._cache[0].shape[2]:
            self._grow(needed)
        seats, heads, room, _ = self._cache[0].shape
        seats = seats if network.device else max(feeds) + 1
        if seats != self._bound_seats:
            self._bind(seats)

        counts = [len(feed.tokens) for feed in feeds.values()]
        new = max(*counts, FEWEST_ROWS)
        rows = [
            (seat, number, feed.first + number, token)
            for seat, feed in feeds.items()
            for number, token in enumerate(feed.tokens)
        ]
        row_seats, numbers, places, tokens = np.array(rows * FEWEST_ROWS if len(rows) == 1 else rows, np.int64).T
        spread = np.zeros((seats, new), np.int64)
        spread[row_seats, numbers] = np.arange(len(tokens))
        distances = np.full((seats, new, room), -1)
        for seat, feed in feeds.items():
            distances[seat, : len(feed.tokens), : feed.distances.shape[1]] = feed.distances
        cells = np.empty((len(tokens), heads, 3), np.int64)
        cells[..., 0], cells[..., 1], cells[..., 2] = row_seats[:, None], np.arange(heads), places[:, None]
        seen = network.past_buckets.take(distances, mode="clip")
        inputs = {
            "embedded": network.embeddings[tokens],
            "buckets": np.where(distances < 0, network.hidden_bucket, seen),
            "places": cells,
            "padding": self._padding[:seats].repeat(new, 2),
            "spread": spread,
            "pack": np.stack([row_seats, numbers], 1),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        logits = np.empty((len(tokens), len(network.shared) + self._head.shape[1]), np.float32)
        self._binding.bind_ortvalue_output("logits", OrtValue.ortvalue_from_numpy(logits))
        network.decoder.run_with_iobinding(self._binding)
        self._binding.synchronize_outputs()
        return [logits[end - count : end] for count, end in zip(counts, np.cumsum(counts), strict=True)]
