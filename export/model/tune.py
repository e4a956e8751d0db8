"""Search each level's profile with Optuna on the development topics. Run it again to resume."""

import argparse
import json
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import optuna

from export.corpus.rows import Row, load_split
from export.evaluation.scores import run_product
from export.model.study import best_values
from reader.options import LEVELS
from reader.parts import ENGLISH
from reader.simplifier import Simplifier

HARD_LEFT_PERCENT = {"light": 75, "plain": 50, "easiest": 35}
KEPT_PERCENT = 10
SPACE = {
    "characters": (0.0, 0.1),
    "words": (0.03, 0.16),
    "similarity": (-0.16, -0.04),
    "rank": (-0.08, 0.02),
    "depth": (-0.35, -0.1),
}
# The ranges do not overlap, so that the levels stay apart.
SENTENCE_WORDS = {"light": (14.0, 18.0), "plain": (11.0, 13.0), "easiest": (6.0, 8.0)}


def _objective(simplifier: Simplifier, name: str, rows: list[Row], trial: optuna.Trial) -> float:
    """SARI against our own rewrites, less a charge for each target that is missed."""
    space = {**SPACE, "sentence_words": SENTENCE_WORDS[name]}
    values = {key: round(trial.suggest_float(key, *bounds), 3) for key, bounds in space.items()}
    level = simplifier.levels[name] = replace(simplifier.levels[name], **values)
    scores = run_product(
        simplifier, [row.source for row in rows], [[row.rewrites[name]] for row in rows], name
    ).scores()
    trial.set_user_attr("scores", scores)
    print(name, values, {key: round(value, 1) for key, value in scores.items()}, flush=True)
    return (
        scores["SARI"]
        - 3 * max(0, scores["grade"] - level.grade)
        - 0.2 * max(0, scores["hard left %"] - HARD_LEFT_PERCENT[name])
        - 0.5 * max(0, scores["kept %"] - KEPT_PERCENT)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="a folder for the search's record")
    parser.add_argument("--level", nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--trials", type=int, default=12)
    parser.add_argument("--sentences", type=int, default=80)
    args = parser.parse_args()

    simplifier, rows = Simplifier(), load_split("dev")
    rows = rows[:: max(len(rows) // args.sentences, 1)][: args.sentences]
    for name in args.level:
        first = {key: getattr(simplifier.levels[name], key) for key in [*SPACE, "sentence_words"]}
        objective = partial(_objective, simplifier, name, rows)
        best = best_values(args.run / "profiles.sqlite", name, first, objective, args.trials)
        simplifier.levels[name] = replace(simplifier.levels[name], **best)
        profiles = {level: asdict(profile) for level, profile in simplifier.levels.items()}
        (ENGLISH / "levels.json").write_text(json.dumps(profiles, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
