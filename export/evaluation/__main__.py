"""Score the product's methods and levels, or files of outputs, on one set."""

import argparse
import statistics
from dataclasses import replace
from itertools import product
from pathlib import Path

from export.evaluation import sets
from export.evaluation.meaning import meaning_scores
from export.evaluation.morphosyntax import MEASURES, measures
from export.evaluation.scores import Run, paired_bootstrap
from export.evaluation.sheets import items_of, write_sheets
from export.evaluation.systems import add_system_options, open_simplifier, run_method
from reader.errors import PlainreadError
from reader.options import LEVELS

CPU = "CPU s a sentence"


def _plot(table: dict[str, dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5.5), layout="constrained")
    axes = figure.subplots()
    for name, scores in table.items():
        point, ours = (scores["grade"], scores["meaning"]), name in LEVELS
        axes.scatter(*point, color="#b34700" if ours else "#44617b", s=70 if ours else 30)
        label = f"Plainread\n{name}" if ours else name
        axes.annotate(label, point, (0, -8), textcoords="offset points", fontsize=9, ha="center", va="top")
    axes.invert_xaxis()
    axes.margins(0.15, 0.08)
    axes.set(xlabel="Flesch-Kincaid grade (easier to the right)", ylabel="Meaning score (entailment both ways)")
    figure.savefig(path, dpi=110)


def _print(corner: str, table: dict[str, dict[str, float]], places: int) -> None:
    widest = sorted(table.values(), key=len, reverse=True)
    columns = list(dict.fromkeys(column for scores in widest for column in scores))
    print(f"| {corner} |", " | ".join(columns), "|\n|" + " --- |" * (len(columns) + 1))
    for name, scores in table.items():
        cells = [f"{scores[c]:.{3 if c in ('p', CPU) else places}f}" if c in scores else "" for c in columns]
        print(f"| {name} |", " | ".join(cells), "|")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m export.evaluation", description=__doc__)
    parser.add_argument("set", help=sets.HELP)
    parser.add_argument("--corpora", type=Path, help="the folder of public corpora")
    parser.add_argument("--limit", type=int, metavar="N", help="score a fixed sample of N sources")
    parser.add_argument("--level", nargs="*", choices=LEVELS, default=list(LEVELS))
    add_system_options(parser)
    parser.add_argument("--checks", action="store_true", help="with --no-checks: run both ways")
    parser.add_argument(
        "--no-checks", action="store_true", help="take each method's own first choice, as its paper does"
    )
    parser.add_argument(
        "--keep", type=float, default=1, metavar="SHARE", help="with --no-checks: then cut each sentence to this share"
    )
    parser.add_argument("--outputs", nargs="*", type=Path, default=[], help="files with one output for each source")
    parser.add_argument("--against", default="source", help="the row that the paired bootstrap compares with")
    parser.add_argument("--no-meaning", action="store_true", help="skip the slow meaning score (English only)")
    parser.add_argument("--morphosyntax", action="store_true", help="add a table of 18 morphosyntactic measures")
    parser.add_argument("--audit", type=Path, metavar="FOLDER", help="write blind sheets for the eight questions")
    parser.add_argument("--plot", type=Path, help="draw ease against meaning")
    parser.add_argument("--save", type=Path, help="a folder for each row's outputs")
    return parser


def _file_run(path: Path, whole: sets.Sources, sources: sets.Sources, places: list[int]) -> Run:
    """The file answers the whole set, or just the sample."""
    lines = sets.lines_of(path)
    if len(lines) == len(whole.texts):
        lines = [lines[at] for at in places]
    if len(lines) != len(places):
        raise SystemExit(f"{path} has {len(lines)} lines, but the set has {len(whole.texts)}.")
    return Run(path.stem.removeprefix("asset."), sources.texts, sources.references[""], lines, [], sources.language)


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    whole = sets.read_sources(args.set, args.corpora)
    places = whole.sample(args.limit)
    sources = replace(whole.only(places), language=args.language or whole.language)
    texts, code = sources.texts, sources.language
    meaning = code == "en" and not args.no_meaning
    if not texts or (args.limit or 0) < 0:
        parser.error("there is nothing to score")
    if not 0 < args.keep <= 1 or (args.keep < 1 and not args.no_checks):
        parser.error("--keep needs --no-checks, and a share above 0 and up to 1")
    if args.plot and not meaning:
        parser.error("--plot needs the meaning score")
    if args.audit and args.audit.exists():
        parser.error(f"{args.audit} exists already")

    runs = [Run("source", texts, sources.references[""], texts, [], code)]
    runs += [_file_run(path, whole, sources, places) for path in args.outputs]
    simplifier = open_simplifier(code, args) if args.level or args.morphosyntax else None
    ways = [True] * (args.checks or not args.no_checks) + [False] * args.no_checks
    seconds: dict[str, float] = {}
    for method, level, checks in product(args.method, args.level, ways):
        assert simplifier
        run, spent = run_method(simplifier, sources, level, args.decoding, method, checks, args.keep)
        runs.append(run)
        seconds[run.name] = spent
        if args.save:
            args.save.mkdir(parents=True, exist_ok=True)
            (args.save / f"{run.name}.txt").write_text("\n".join(run.outputs) + "\n", encoding="utf-8")

    baseline = next((run for run in runs if run.name == args.against), None) or parser.error("--against names no row")
    table = {run.name: run.scores() for run in runs}
    for run in runs:
        if meaning:
            table[run.name]["meaning"] = 100 * statistics.mean(meaning_scores(texts, run.outputs))
        if run.references and run is not baseline:
            table[run.name]["p"] = paired_bootstrap(run, Run("", texts, run.references, baseline.outputs))
        if run.name in seconds:
            table[run.name][CPU] = seconds[run.name]
    _print("system", table, 2)
    if simplifier and args.morphosyntax:
        outputs = {run.name: run.outputs for run in runs} | {"reference": [row[0] for row in runs[0].references]}
        found = {name: measures(simplifier.rewriter(code).language, lines) for name, lines in outputs.items() if lines}
        print()
        _print("measure", {m: {name: row[m] for name, row in found.items() if m in row} for m in MEASURES}, 3)
    if args.audit:
        write_sheets(args.audit, [item for run in runs[1:] for item in items_of(run)])
    if args.plot:
        _plot(table, args.plot)


if __name__ == "__main__":
    try:
        main()
    except PlainreadError as error:
        raise SystemExit(str(error)) from error
