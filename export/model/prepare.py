"""Write a run's training and development examples, from our corpus and from faithful public pairs."""

import argparse
import random
import tempfile
from pathlib import Path

from transformers import AutoConfig

from export.corpus.rows import load_split
from export.corpus.swaps import learn_swaps
from export.model.examples import (
    Example,
    aligned_pair,
    example,
    is_faithful,
    is_teachable,
    public_pairs,
    with_refusals,
    write_examples,
)
from reader.checks.alignment import Alignment
from reader.language.indexing import build_index
from reader.language.language import Language
from reader.paths import ASSETS
from reader.rewrite.levels import read_levels
from reader.rewrite.prompt import Prompter

ENGLISH = ASSETS / "en"


def indexed(folder: Path, learned: bool) -> Language:
    build_index(ENGLISH, folder / f"{learned}.sqlite", learned)
    return Language(ENGLISH, folder / f"{learned}.sqlite")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path, help="a T5 checkpoint's folder")
    parser.add_argument("run", type=Path)
    parser.add_argument("--epochs", type=int, default=2, help="passes over our corpus")
    parser.add_argument("--corpora", type=Path, help="the folder of public corpora")
    parser.add_argument("--public", type=int, default=0, help="how many public pairs to put before our own")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.run.mkdir(parents=True, exist_ok=True)
    chance = random.Random(args.seed)
    prompter = Prompter(args.base / "tokenizer.json", AutoConfig.from_pretrained(args.base).vocab_size)
    levels = read_levels(ENGLISH / "levels.json")

    with tempfile.TemporaryDirectory() as folder:
        learn_swaps(indexed(Path(folder), learned=False), ENGLISH / "swaps.json")
        language = indexed(Path(folder), learned=True)

        def own(split: str, epochs: int) -> list[Example]:
            """Each pass has every hinted rewrite, and a share of the free ones."""
            hinted: list[tuple[Alignment, float]] = []
            free: list[tuple[Alignment, float]] = []
            for row in load_split(split):
                rewrites = {text: level for level, text in row.rewrites.items()} | {row.hinted: "easiest"}
                for text, level in rewrites.items():
                    found = aligned_pair(language, prompter, row.source, text, chance) if text else None
                    if found and is_teachable(found):
                        (hinted if text == row.hinted else free).append((found, levels[level].hardness))
            chance.shuffle(free)
            passes = [hinted + free[number::epochs] for number in range(epochs)]
            order = [pair for pairs in passes for pair in chance.sample(pairs, len(pairs))]
            return [example(with_refusals(found, chance), prompter, hardness, chance) for found, hardness in order]

        public: list[Example] = []
        texts = list(public_pairs(args.corpora)) if args.public else []
        for source, rewrite in chance.sample(texts, len(texts)):
            found = aligned_pair(language, prompter, source, rewrite, chance)
            if found and is_faithful(found):
                public.append(example(found, prompter, 0.6, chance))
            if len(public) == args.public:
                break
        write_examples(args.run / "train.jsonl", public + own("train", args.epochs))
        write_examples(args.run / "dev.jsonl", own("dev", 1))


if __name__ == "__main__":
    main()
