"""The ways to choose a sentence's tokens: greedy, sampled and by beam. Each is fed a step at a time."""

import random
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from reader.model.batch import Feed
from reader.model.guessing import Guesser, Habits
from reader.model.network import END, START, Ints
from reader.model.weights import Floats

BEAMS = 4
# The Dutch paper's settings.
TOP_K, TOP_P = 5, 0.98


@dataclass(frozen=True)
class Job:
    prompt: list[int]
    vocabulary: Ints  # What it may write, besides the network's shared tokens.
    limit: int
    drafts: Sequence[Sequence[int]] = ()  # Texts that it will mostly copy. See Guesser.
    sentences: int = 1
    habits: Habits = Habits()

    @property
    def likely_tokens(self) -> int:
        """Few rewrites are longer than this."""
        return max(map(len, self.drafts), default=0) + 4 * self.sentences


@dataclass
class Output:
    """Ends with END unless it was cut short."""

    tokens: list[int] = field(default_factory=list)
    log_probabilities: list[float] = field(default_factory=list)

    @property
    def finished(self) -> bool:
        return self.tokens[-1:] == [END]


class Search(Protocol):
    job: Job
    places_per_token: int

    def feed(self, least_chance: float) -> Feed:
        """The next rows. A guess is worth its row only if it is this likely to be right."""
        ...

    def accept(self, scores: Floats, vocabulary: Ints) -> bool:
        """Take the rows' log-probabilities, and say whether the sentence is done."""
        ...

    def outputs(self) -> list[Output]: ...


class Greedy:
    """Guesses change the time that it takes, never its tokens."""

    places_per_token = 1

    def __init__(self, job: Job, choose: Callable[[Floats], int] = lambda scores: int(scores.argmax())) -> None:
        self.job, self._choose = job, choose
        self._output = Output()
        self._guesser = Guesser(job.drafts, job.sentences, job.habits)

    def feed(self, least_chance: float) -> Feed:
        written = self._output.tokens
        self._fed = [written[-1] if written else START, *self._guesser.guess(least_chance)]
        places = np.arange(len(written) + len(self._fed))
        return Feed(self._fed, len(written), places[len(written) :, None] - places)

    def accept(self, scores: Floats, vocabulary: Ints) -> bool:
        """Keep each token whose inputs were all right."""
        for place, row in enumerate(scores):
            choice = self._choose(row)
            token = int(vocabulary[choice])
            self._output.tokens.append(token)
            self._output.log_probabilities.append(float(row[choice]))
            self._guesser.wrote(token)
            if token == END or len(self._output.tokens) >= self.job.limit:
                return True
            if self._fed[place + 1 : place + 2] != [token]:
                break
        return False

    def outputs(self) -> list[Output]:
        return [self._output]


def sampled(job: Job, number: int) -> Greedy:
    """Top-k and top-p sampling. The seed is the prompt and `number`, so a sentence always gets the same samples."""
    dice = random.Random(zlib.crc32(repr((job.prompt, number)).encode()))

    def choose(scores: Floats) -> int:
        top = np.argsort(-scores, kind="stable")[:TOP_K]
        totals = np.exp(scores[top]).cumsum()
        totals = totals[: np.searchsorted(totals, TOP_P * totals[-1]) + 1]
        return int(top[np.searchsorted(totals, dice.random() * totals[-1])])

    return Greedy(job, choose)


class Beam:
    """The beams share one cache as a tree: each sees only the places of its own ancestors, so nothing is copied."""

    places_per_token = BEAMS

    def __init__(self, job: Job) -> None:
        self.job = job
        self._used = 0
        self._live: list[tuple[Output, list[int]]] = [(Output(), [])]
        self._totals = np.zeros(1)
        self._ended: list[Output] = []

    def feed(self, least_chance: float) -> Feed:
        first, self._used = self._used, self._used + len(self._live)
        self._live = [(output, [*path, first + row]) for row, (output, path) in enumerate(self._live)]
        distances = np.full((len(self._live), self._used), -1)
        for row, (_, path) in enumerate(self._live):
            distances[row, path] = np.arange(len(path))[::-1]
        return Feed([output.tokens[-1] if output.tokens else START for output, _ in self._live], first, distances)

    def accept(self, scores: Floats, vocabulary: Ints) -> bool:
        """It stops once BEAMS of them have ended."""
        sums = (self._totals[:, None] + scores).ravel()
        top = np.argpartition(-sums, 2 * BEAMS)[: 2 * BEAMS]
        parents, self._live, kept = self._live, [], []
        for rank, index in enumerate(top[np.argsort(-sums[top], kind="stable")]):
            row, choice = divmod(int(index), scores.shape[1])
            parent, path = parents[row]
            score = float(scores[row, choice])
            output = Output([*parent.tokens, int(vocabulary[choice])], [*parent.log_probabilities, score])
            if output.finished and rank < BEAMS:
                self._ended.append(output)
            elif not output.finished and len(self._live) < BEAMS:
                self._live.append((output, path))
                kept.append(sums[index])
        self._totals = np.array(kept)
        return len(self._ended) >= BEAMS or len(self._live[0][0].tokens) >= self.job.limit

    def outputs(self) -> list[Output]:
        """The finished beams, best mean log-probability first."""
        outputs = self._ended or [self._live[0][0]]
        return sorted(outputs, key=lambda output: -float(np.mean(output.log_probabilities)))[:BEAMS]
