"""Search a model's five control ratios for the best SARI, and write them into it. Run it again to resume."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

import optuna

from export.evaluation.sets import read_sources
from export.evaluation.systems import open_simplifier, run_method
from export.model.study import best_values
from reader.methods.t5 import OWN_MODELS
from reader.options import LEVELS
from reader.rewrite.prompt import LOWEST_RATIOS, RATIO_STEP
from reader.rewrite.steered import RATIOS, STEERING, SteeredProposer

HIGHEST_RATIOS = (1.2, 1.2, 1.0, 1.1, 1.1)
SPACE = dict(zip(RATIOS, zip(LOWEST_RATIOS, HIGHEST_RATIOS, strict=True), strict=True)) | {"similarity": (0.4, 1.0)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the exported folder, which is named for its language: MODELS/nl")
    parser.add_argument("run", type=Path, help="a folder for the search's record")
    parser.add_argument("set", help="a set in CORPORA, like nl/asset-nl.valid; never a test set")
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--level", choices=LEVELS, default="plain")
    parser.add_argument("--trials", type=int, default=30)
    parser.add_argument("--sentences", type=int, default=100)
    parser.add_argument("--no-checks", action="store_true", help="score the model's own output, as the paper does")
    parser.add_argument("--threads", type=int, default=0)
    parser.set_defaults(llm_url=None)
    args = parser.parse_args()
    model = args.model.absolute()
    if not (model / STEERING).is_file():
        parser.error(f"{model} has no {STEERING}. Export a run that model.pairs started.")
    whole = read_sources(args.set, args.corpora)
    sources = replace(whole.only(whole.sample(args.sentences)), language=model.name)
    if not sources.references_at(args.level) or args.trials < 1:
        parser.error("the search needs a set with references, and at least one trial")

    os.environ[OWN_MODELS] = str(model.parent)
    simplifier = open_simplifier(model.name, args)
    proposer = simplifier.rewriter(model.name).proposer("t5")
    assert isinstance(proposer, SteeredProposer)
    steering = proposer.steering

    def sari(trial: optuna.Trial) -> float:
        steering.ratios = {key: round(trial.suggest_float(key, *SPACE[key], step=RATIO_STEP), 2) for key in RATIOS}
        score = run_method(simplifier, sources, args.level, "greedy", "t5", not args.no_checks)[0].scores()["SARI"]
        print(steering.ratios, f"SARI {score:.2f}", flush=True)
        return score

    first = {
        key: min(max(round(steering.ratios[key] / RATIO_STEP) * RATIO_STEP, low), high)
        for key, (low, high) in SPACE.items()
    }
    name = f"{args.set} {args.sentences} {args.level} {'unchecked' if args.no_checks else 'checked'}"
    steering.ratios = best_values(args.run / "ratios.sqlite", name, first, sari, args.trials)
    steering.save(model)
    print("Best:", steering.ratios)


if __name__ == "__main__":
    main()
