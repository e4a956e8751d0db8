"""A blind audit: write shuffled sheets of pairs for judges, then score their labels. See AUDIT.md."""

import argparse
import random
from pathlib import Path

from export.corpus.rows import load_split
from export.evaluation import sets
from export.evaluation.checks import llm_error_labels
from export.evaluation.pages import english_paragraphs
from export.evaluation.sheets import Item, items_of, read_key, score_sheets, write_sheets
from export.evaluation.systems import add_system_options, open_simplifier, run_method
from export.public import read_set
from reader.options import LEVELS
from reader.simplifier import Simplifier
from reader.text.sentences import is_ended, sentence_spans

# The model never trained on these.
UNUSED_SETS = ("wiki-manual.train", "asset.valid", "plaba.train")
DRAWN_TOGETHER = 32


def _fresh(texts: list[str], besides: list[Path]) -> list[str]:
    used = {item["source"] for folder in besides for item in read_key(folder)}
    return sorted({text for text in texts if text not in used and len(text.split()) > 7 and is_ended(text)})


def _sources(args: argparse.Namespace, simplifier: Simplifier) -> list[str]:
    """Half from our held-out topics, a quarter from web pages, and a quarter from public sets."""
    paragraphs = english_paragraphs(args.pages, simplifier.language)
    pools = [
        ([row.source for row in load_split(args.split)], 2),
        ([text[start:end] for text in paragraphs for start, end in sentence_spans(text, "en")], 1),
        ([row["source"] for name in UNUSED_SETS for row in read_set(args.corpora, f"en/{name}")[:1300]], 1),
    ]
    chosen = []
    for pool, quarters in pools:
        chosen += random.Random(args.folder.name).sample(_fresh(pool, args.besides), quarters * args.sentences // 4)
    return chosen


def write(args: argparse.Namespace) -> None:
    simplifier, chance = Simplifier(), random.Random(0)
    sources = _sources(args, simplifier)
    items: list[Item] = [
        {
            "group": level,
            "source": result.source,
            "output": result.text,
            "statuses": [s.status for s in result.sentences],
        }
        for level in args.level
        for result in simplifier.stream(sources, level)
    ]
    labelled = [row for row in llm_error_labels(args.corpora) if row[0] != row[1]]
    for damaged in (True, False):
        rows = chance.sample([row for row in labelled if row[2] == damaged], args.labelled // 2)
        items += [
            {"group": "people: damaged" if damaged else "people: sound", "source": s, "output": o} for s, o, _ in rows
        ]
    write_sheets(args.folder, items)


def _drawn(args: argparse.Namespace, simplifier: Simplifier, pool: sets.Sources, level: str, method: str) -> list[Item]:
    """Work through the pool until enough sentences have been rewritten."""
    items: list[Item] = []
    wanted = args.sentences
    for first in range(0, len(pool.texts), DRAWN_TOGETHER):
        some = pool.only(list(range(len(pool.texts))[first : first + DRAWN_TOGETHER]))
        run, _ = run_method(simplifier, some, level, args.decoding, method)
        statuses = dict(run.verdicts)
        for item in items_of(run):
            items.append(item | {"statuses": [statuses[item["source"]]] if item["source"] in statuses else []})
            if not (wanted := wanted - (item["source"] != item["output"])):
                return items
    print(f"The sets gave only {args.sentences - wanted} rewritten sentences for {method} at {level}.")
    return items


def draw(args: argparse.Namespace) -> None:
    found = [sets.read_sources(name, args.corpora) for name in args.sets]
    code, chance = args.language or found[0].language, random.Random(args.folder.name)
    places: dict[str, float] = {}
    for sources in found:
        texts = _fresh([text[a:b] for text in sources.texts for a, b in sentence_spans(text, code)], args.besides)
        # The sets take turns, so that a large one does not crowd out the others.
        places |= {text: place for place, text in enumerate(chance.sample(texts, len(texts)))}
    pool = sets.Sources(sorted(places, key=places.__getitem__), {"": []}, code)
    simplifier = open_simplifier(code, args)
    runs = [_drawn(args, simplifier, pool, level, method) for method in args.method for level in args.level]
    write_sheets(args.folder, [item for items in runs for item in items])


def score(args: argparse.Namespace) -> None:
    for group, report in score_sheets(args.folder).items():
        print(f"{group}:", ", ".join(f"{name} {round(value, 1)}" for name, value in report.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    writer = commands.add_parser("write", help="English's standard mix of sentences, rewritten or not")
    drawer = commands.add_parser("draw", help="rewritten sentences from named sets, for any language and method")
    scorer = commands.add_parser("score", help="score the judges' labels or answers")
    for command, action in (writer, write), (drawer, draw), (scorer, score):
        command.add_argument("folder", type=Path)
        command.set_defaults(action=action)
    for command, levels, sentences in (writer, list(LEVELS), 200), (drawer, ["plain"], 100):
        command.add_argument("--corpora", type=Path, required=command is writer)
        command.add_argument("--level", nargs="+", choices=LEVELS, default=levels)
        command.add_argument("--sentences", type=int, default=sentences)
        command.add_argument(
            "--besides", nargs="*", type=Path, default=[], help="earlier audits, whose sentences are not fresh"
        )
    writer.add_argument("--pages", type=Path, required=True, help="a folder of saved web pages")
    writer.add_argument("--split", choices=["dev", "test"], default="dev")
    writer.add_argument("--labelled", type=int, default=0, help="how many pairs that people labelled to mix in")
    drawer.add_argument("sets", nargs="+", help=sets.HELP)
    add_system_options(drawer)
    args = parser.parse_args()
    if args.action is not score and args.folder.exists():
        parser.error(f"{args.folder} exists already")
    args.action(args)


if __name__ == "__main__":
    main()
