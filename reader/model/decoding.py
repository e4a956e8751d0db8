"""Run many searches through one network. Batching changes the time that they take, never their tokens."""

from collections.abc import Callable, Sequence

import numpy as np

from reader.model.batch import Batch
from reader.model.network import Ints, Network
from reader.model.searches import Output, Search
from reader.model.weights import Floats

# The keys and values of a token take 74 KB, so this bounds a batch's memory.
BATCH_PLACES = 1100
MOST_SEATS = 8
# Every seat is padded to the longest prompt, so longer ones than this are decoded apart.
USUAL_PROMPT_TOKENS = 96
# In rows' worth of time: reading the weights for a step, and reading one sentence's keys and values.
STEP_COST, SEAT_COST = 12.0, 1.7
TOKENS_PER_STEP = 4.5


def _log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(-1, keepdims=True)
    result: Floats = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return result


def _least_chance(sentences: int) -> float:
    """A guess costs a row, and if right saves what a token costs. Alone, a sentence bears a whole step's cost."""
    return 1 / (1.15 + (STEP_COST / sentences + SEAT_COST) / TOKENS_PER_STEP)


def _run(network: Network, waiting: list[Search], pause: Callable[[], None]) -> None:
    """`waiting` ends with the longest prompt. A sentence that ends gives its seat to the next."""
    longest = len(waiting[-1].job.prompt)
    # The cache can grow, but that takes time.
    room = max(search.places_per_token * search.job.likely_tokens for search in waiting)
    seats = min(len(waiting), MOST_SEATS, max(BATCH_PLACES // (longest + room), 1))
    batch = Batch(network, seats, longest, room, max(len(search.job.vocabulary) for search in waiting))
    seated: dict[int, tuple[Search, Ints]] = {}
    encoded = None
    while waiting or seated:
        for seat in range(seats):
            if waiting and seat not in seated:
                pause()
                search = waiting.pop()
                # Samples of one sentence follow one another.
                if search.job is not encoded:
                    encoded, memory = search.job, network.encode(search.job.prompt)
                batch.seat(seat, memory, search.job.vocabulary)
                seated[seat] = search, np.concatenate([network.shared, search.job.vocabulary])
        pause()
        least_chance = _least_chance(len(seated))
        answers = batch.step({seat: search.feed(least_chance) for seat, (search, _) in seated.items()})
        for (seat, (search, vocabulary)), logits in zip(list(seated.items()), answers, strict=True):
            if search.accept(_log_softmax(logits[:, : len(vocabulary)]), vocabulary):
                del seated[seat]


def decode(
    network: Network, searches: Sequence[Search], pause: Callable[[], None] = lambda: None
) -> list[list[Output]]:
    """The outputs of each search. `pause` is called before each step, and may raise to stop the work."""
    ordered = sorted(searches, key=lambda search: len(search.job.prompt))
    usual = [search for search in ordered if len(search.job.prompt) <= USUAL_PROMPT_TOKENS]
    for group in (ordered,) if len(ordered) < 4 else (ordered[len(usual) :], usual):
        if group:
            _run(network, group, pause)
    return [search.outputs() for search in searches]
