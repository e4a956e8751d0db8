"""Record how the model usually departs from its drafts, so that its tokens are guessed better. It changes no text."""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path

from export.corpus.rows import load_split
from reader.model.guessing import Guesser, Habits, Move
from reader.model.network import END
from reader.model.searches import Job
from reader.options import LEVELS
from reader.parts import ADAPTER
from reader.rewrite.proposer import Candidate, Request
from reader.rewrite.t5 import HABITS
from reader.simplifier import Simplifier

GRAMMAR_TOKENS = 70
FEWEST_SIGHTINGS = 5
# How many sightings the more general situation's figure counts for.
PRIOR_WEIGHT = 4

Rewrite = tuple[Job, list[int]]


def watch(simplifier: Simplifier, sources: list[str]) -> list[Rewrite]:
    """What the model writes at each attempt, retries included."""
    proposer = simplifier.proposer
    seen: list[Rewrite] = []
    propose = proposer.propose

    def watched(requests: list[Request], decoding: str, pause: Callable[[], None]) -> list[list[Candidate]]:
        answers = propose(requests, decoding, pause)
        for request, candidates in zip(requests, answers, strict=True):
            seen.extend((proposer.job(request), [*proposer.prompter.tokens(c.text), END]) for c in candidates)
        return answers

    proposer.propose = watched  # type: ignore[method-assign]
    for number, level in enumerate(LEVELS):
        list(simplifier.stream(sources[number :: len(LEVELS)], level, method="t5"))
    return seen


def fit(rewrites: Iterable[Rewrite], known: Habits) -> dict[str, tuple[int, int, float]]:
    sightings: Counter[str] = Counter()
    hits: defaultdict[str, Counter[Move]] = defaultdict(Counter)
    parents: dict[str, str] = {}
    for job, tokens in rewrites:
        guesser = Guesser(job.drafts, job.sentences, known)
        for token in tokens:
            situations = list(guesser.situations())
            sightings.update(situations)
            for situation in situations:
                hits[situation].update(guesser.moves_to(token))
            parents |= {a: b if a.startswith(b) else situations[-1] for a, b in pairwise(situations)}
            guesser.wrote(token)

    def chance(situation: str, move: Move) -> float:
        prior = chance(parents[situation], move) if situation in parents else 0.3
        return (hits[situation][move] + PRIOR_WEIGHT * prior) / (sightings[situation] + PRIOR_WEIGHT)

    moves = {}
    for situation, count in sorted(sightings.items()):
        if count >= FEWEST_SIGHTINGS and hits[situation]:
            best = max(hits[situation], key=lambda move: chance(situation, move))
            moves[situation] = (*best, round(chance(situation, best), 3))
    return moves


def write_habits(rewrites: list[Rewrite], stop: int, path: Path) -> None:
    grammar = [token for token, _ in Counter(t for _, tokens in rewrites for t in tokens).most_common(GRAMMAR_TOKENS)]
    moves = fit(rewrites, Habits(frozenset(grammar), stop))
    path.write_text(json.dumps({"grammar": sorted(grammar), "stop": stop, "moves": moves}) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.model.habits", description=__doc__)
    parser.add_argument("--sentences", type=int, default=1200, help="from the corpus's train and dev topics")
    sources = [row.source for split in ("train", "dev") for row in load_split(split)]
    simplifier = Simplifier()
    rewrites = watch(simplifier, random.Random(0).sample(sources, parser.parse_args().sentences))
    write_habits(rewrites, simplifier.proposer.prompter.tokens("Yes.")[-1], ADAPTER.with_name(HABITS))


if __name__ == "__main__":
    main()
