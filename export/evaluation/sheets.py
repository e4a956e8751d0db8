"""Blind sheets of pairs for judges, and the scores of what they write back. See AUDIT.md."""

import json
import random
import re
from pathlib import Path
from typing import Any

from export.evaluation.scores import Run
from export.evaluation.sets import lines_of

Item = dict[str, Any]
SHEET_PAIRS = 180
# The eight questions of the Portuguese benchmark, in the order of a judge's answers.
QUESTIONS = ("valid", "meaning kept", "lexical", "syntactic", "deletion", "split", "reordering", "hallucination")


def items_of(run: Run) -> list[Item]:
    return [
        {"group": run.name, "source": source, "output": output, "language": run.language}
        for source, output in zip(run.sources, run.outputs, strict=True)
    ]


def write_sheets(folder: Path, items: list[Item]) -> None:
    """Each changed pair stands once, in random order. Only key.json says who wrote it."""
    pairs = sorted({(item["source"], item["output"]) for item in items if item["source"] != item["output"]})
    random.Random(0).shuffle(pairs)
    numbers = {pair: number for number, pair in enumerate(pairs, 1)}
    folder.mkdir(parents=True)
    key = [{**item, "number": numbers.get((item["source"], item["output"]))} for item in items]
    (folder / "key.json").write_text(json.dumps(key, indent=0), encoding="utf-8")
    sheets = -(-len(pairs) // SHEET_PAIRS)
    for sheet in range(sheets):
        lines = [f"{numbers[pair]}\nA: {pair[0]}\nB: {pair[1]}\n" for pair in pairs[sheet::sheets]]
        (folder / f"sheet{sheet + 1}.txt").write_text("\n".join(lines), encoding="utf-8")


def read_key(folder: Path) -> list[Item]:
    return json.loads((folder / "key.json").read_text(encoding="utf-8"))


def _judgements(folder: Path, kind: str, form: str) -> dict[int, str]:
    """Empty if the judge wrote no file of this kind. Otherwise every pair must have a well-formed line."""
    paths = list(folder.glob(f"{kind}*.txt"))
    matches = (re.match(rf"\s*(\d+)\s+({form})(?!\S)", line) for path in paths for line in lines_of(path))
    found = {int(match[1]): match[2] for match in matches if match}
    if paths and (missing := {item["number"] for item in read_key(folder)} - {None, *found}):
        raise SystemExit(f"The {kind} have no good line for: {', '.join(map(str, sorted(missing)))}.")
    return found


def score_sheets(folder: Path) -> dict[str, dict[str, float]]:
    labels, answers = _judgements(folder, "labels", "ok|M|G|MG"), _judgements(folder, "answers", "[yn]{8}")
    if not labels and not answers:
        raise SystemExit(f"{folder} has no labels1.txt or answers1.txt yet.")
    key, reports = read_key(folder), {}
    for group in dict.fromkeys(item["group"] for item in key):
        items = [item for item in key if item["group"] == group]
        numbers = [item["number"] for item in items if item["number"]]
        report: dict[str, float] = {"sentences": len(items), "rewritten": len(numbers)}
        for letter, name in (("M", "meaning errors"), ("G", "ungrammatical")) if labels and numbers else ():
            count = sum(letter in labels[number] for number in numbers)
            report |= {
                f"{name} % of all": 100 * count / len(items),
                f"{name} % of rewritten": 100 * count / len(numbers),
            }
        for at, name in enumerate(QUESTIONS if answers and numbers else ()):
            report[f"{name} %"] = 100 * sum(answers[number][at] == "y" for number in numbers) / len(numbers)
        sources, outputs = ([item[side] for item in items] for side in ("source", "output"))
        verdicts = [(item["source"], status) for item in items for status in item.get("statuses", ())]
        reports[group] = report | Run(group, sources, [], outputs, verdicts, items[0].get("language", "en")).scores()
    return reports
