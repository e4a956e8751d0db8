"""Guess a rewrite's next tokens from drafts that it will mostly copy (Ge et al. 2022), and say how far to trust them.

A situation is how well each draft has been followed, which drafts agree, and the grammar words at hand. The model's
habits give its likeliest move in each: to follow a draft, to skip a token of it, or to write a word of its own.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from reader.model.network import END

MOST_GUESSES = 40
# How far a draft is searched, ahead and back, for a token that broke the copying.
AHEAD_TOKENS, BACK_TOKENS = 9, 2
SKIP_TOKENS = 2
SURE_RUN = 2

Move = tuple[int, int]  # A draft and how many of its tokens to skip, or OWN and a token.
OWN = -1


@dataclass(frozen=True, eq=False)
class Habits:
    """With none known, the first draft is followed, and trusted a little less at each token."""

    grammar: frozenset[int] = frozenset()
    stop: int = END
    moves: dict[str, tuple[int, int, float]] = field(default_factory=dict)  # A move and its chance.

    @classmethod
    def read(cls, path: Path) -> "Habits":
        data = json.loads(path.read_bytes())
        return cls(frozenset(data["grammar"]), data["stop"], data["moves"])


class _State(NamedTuple):
    places: tuple[int, ...]
    runs: tuple[int, ...]  # How many tokens of each draft have just been copied.
    last: int
    stops: int


class Guesser:
    def __init__(self, drafts: Sequence[Sequence[int]], sentences: int, habits: Habits) -> None:
        """Each draft ends with END. The likeliest comes first."""
        self._drafts = [[*draft, *[END] * (SKIP_TOKENS + 1)] for draft in drafts]
        self._sentences, self._habits = sentences, habits
        self._state = _State((0,) * len(drafts), (SURE_RUN,) * len(drafts), END, 0)

    def _after(self, state: _State, token: int) -> _State:
        places, runs = [], []
        for draft, place, run in zip(self._drafts, state.places, state.runs, strict=True):
            if draft[place] == token:
                place, run = place + 1, min(run + 1, SURE_RUN)
            else:
                # A grammar word is everywhere, so it shows the way only when it is very near.
                reach = SKIP_TOKENS + 1 if token in self._habits.grammar else AHEAD_TOKENS
                back = max(place - BACK_TOKENS, 0) if reach < AHEAD_TOKENS else 0
                if token in (ahead := draft[place : place + reach]) and token != self._habits.stop:
                    place, run = place + ahead.index(token) + 1, 1
                elif token in (behind := draft[back:place][::-1]):
                    place, run = place - behind.index(token), 1
                elif reach == AHEAD_TOKENS and token in draft:
                    place, run = draft.index(token) + 1, 1
                else:
                    run = 0
            places.append(min(place, len(draft) - SKIP_TOKENS - 1))
            runs.append(run)
        return _State(tuple(places), tuple(runs), token, state.stops + (token == self._habits.stop))

    def situations(self, state: _State | None = None) -> Iterator[str]:
        """From the most particular to the most general."""
        state, grammar = state or self._state, self._habits.grammar
        coming = [draft[place] for draft, place in zip(self._drafts, state.places, strict=True)]
        lead = state.runs.index(max(state.runs))
        general = "".join(f"{run}{coming.index(token)}" for run, token in zip(state.runs, coming, strict=True))
        following, then = (t if t in grammar else "" for t in self._drafts[lead][state.places[lead] :][:2])
        last, owed = state.last if state.last in grammar else "", int(state.stops + 1 < self._sentences)
        yield f"{general} {following} {owed} {last} {then}"
        yield f"{general} {following} {owed} {last}"
        yield f"{general} {following} {owed}"
        yield f"{general} after {last}"
        yield general

    def moves_to(self, token: int) -> list[Move]:
        """Every move that would write `token` now."""
        drafts = enumerate(zip(self._drafts, self._state.places, strict=True))
        found = [(n, skip) for n, (draft, at) in drafts for skip in range(SKIP_TOKENS + 1) if draft[at + skip] == token]
        return found + [(OWN, token)] * (token in self._habits.grammar)

    def wrote(self, token: int) -> None:
        self._state = self._after(self._state, token)

    def guess(self, least_chance: float) -> list[int]:
        """The next tokens, for as long as the chance that all are right stays above `least_chance`."""
        state, chance, known = self._state, 1.0, self._habits.moves
        guesses: list[int] = []
        while self._drafts and len(guesses) < MOST_GUESSES:
            draft, detail, its_chance = next(filter(None, map(known.get, self.situations(state))), (0, 0, 0.85))
            token = detail if draft == OWN else self._drafts[draft][state.places[draft] + detail]
            if token == END or (chance := chance * its_chance) < least_chance:
                break
            guesses.append(token)
            state = self._after(state, token)
        return guesses
