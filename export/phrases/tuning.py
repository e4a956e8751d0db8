"""Minimum error rate training (Och 2003): search the weights, a line at a time, for the best BLEU on n-best lists."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU

from reader.methods.phrases.decoding import FEATURES, Decoder

Floats = NDArray[np.float64]
FIRST_WEIGHTS = {"forward": 1.0, "backward": 0.2, "kept": -1.0, "phrases": -0.5, "language": 0.3}
# On a few hundred sentences a search can be led to reward what is unlikely. So each weight keeps its natural sign.
LOWEST = np.array([-np.inf if name in ("kept", "phrases", "words") else 0 for name in FEATURES])
HIGHEST = np.array([0 if name == "kept" else np.inf for name in FEATURES])
ROUNDS = 5
LINES = 60
STEPS = np.array([sign * size for size in np.geomspace(0.02, 2, 12) for sign in (1, -1)])
_BLEU = BLEU(effective_order=True)


def _counts(text: str, references: list[str]) -> list[int]:
    score = _BLEU.sentence_score(text, references)
    return [score.sys_len, score.ref_len, *score.counts, *score.totals]


def _bleu(counts: Floats) -> float:
    length, wanted, *grams = map(int, counts.sum(0))
    return float(BLEU.compute_bleu(grams[:4], grams[4:], length, wanted).score)


def _search(pools: list[dict[tuple[float, ...], list[int]]], weights: Floats, chance: np.random.Generator) -> Floats:
    # A short list is filled up with copies of its last rewrite, so that all of them make one array.
    width = max(map(len, pools))
    rows = [[*pool.items()] for pool in pools]
    rows = [row + row[-1:] * (width - len(row)) for row in rows]
    features, counts = (np.array([[item[side] for item in row] for row in rows]) for side in (0, 1))

    def bleu(point: Floats) -> float:
        return _bleu(counts[np.arange(len(rows)), (features @ point).argmax(1)])

    for line in range(LINES):
        direction = np.eye(len(weights))[line // 2 % len(weights)] if line % 2 else chance.normal(size=len(weights))
        direction /= np.linalg.norm(direction)
        weights = max([weights, *((weights + step * direction).clip(LOWEST, HIGHEST) for step in STEPS)], key=bleu)
    return weights / np.abs(weights).max()


def tune(decoder: Decoder, sources: list[str], references: list[list[str]]) -> tuple[tuple[float, ...], float]:
    """The weights that really decoded best, and their BLEU."""
    weights = np.array([FIRST_WEIGHTS.get(name, 0.0) for name in FEATURES])
    pools: list[dict[tuple[float, ...], list[int]]] = [{} for _ in sources]
    chance, tried = np.random.default_rng(0), []
    for _ in range(ROUNDS):
        decoder = replace(decoder, weights=tuple(weights.round(3).tolist()))
        firsts = []
        for source, wanted, pool in zip(sources, references, pools, strict=True):
            translations = decoder.translate(source)
            for text, features in translations + decoder.translate(source, lambda edit: False):
                if features not in pool:
                    pool[features] = _counts(text, wanted)
            firsts.append(pool[translations[0].features])
        tried.append((decoder.weights, _bleu(np.array(firsts))))
        weights = _search(pools, weights, chance)
    return max(tried, key=lambda trial: trial[1])
