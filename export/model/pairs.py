"""Start a run from any T5 or mT5 checkpoint and a parallel corpus, in any language that has a pack."""

import argparse
import random
import statistics
from collections import Counter
from pathlib import Path

from transformers import AutoConfig

from export.evaluation.sets import read_sources
from export.model.checkpoint import copy_checkpoint
from export.model.examples import Example, aligned_pair, is_faithful, measured_controls, with_noise, write_examples
from reader.checks.alignment import Alignment
from reader.errors import InputError, PlainreadError
from reader.language.language import Language, open_language
from reader.model.network import END
from reader.paths import ASSETS
from reader.rewrite.prompt import Prompter
from reader.rewrite.steered import RATIOS, Steering
from reader.text.readability import words_of

LONGEST_TOKENS = 160
FEWEST_WORDS = 3
OPEN_TOKENS = 1000


def _usable(
    language: Language, prompter: Prompter, source: str, rewrite: str, chance: random.Random
) -> Alignment | None:
    if any(len(words_of(t)) < FEWEST_WORDS or len(prompter.tokens(t)) > LONGEST_TOKENS for t in (source, rewrite)):
        return None
    return aligned_pair(language, prompter, source, " ".join(rewrite.split()), chance)


def _example(found: Alignment, prompter: Prompter, chance: random.Random) -> Example:
    controls = with_noise(measured_controls(found), chance)
    return prompter.prompt(found.source, [], controls), [*prompter.tokens(found.text), END]


def _steering(pairs: list[Alignment], examples: list[Example]) -> Steering:
    """Until a search finds better ratios, ask for the corpus's usual ones."""
    columns = zip(*map(measured_controls, pairs), strict=True)
    ratios = {name: round(statistics.median(column), 2) for name, column in zip(RATIOS, columns, strict=False)}
    added = Counter(token for prompt, target in examples for token in sorted(set(target) - set(prompt)))
    return Steering(ratios, sorted(token for token, _ in added.most_common(OPEN_TOKENS)))


def start(args: argparse.Namespace) -> None:
    sources = read_sources(args.set, args.corpora)
    code = args.language or sources.language
    rows = zip(sources.texts, sources.references_at(""), strict=False)
    texts = [(source, rewrite) for source, rewrites in rows for rewrite in rewrites]
    if not texts:
        raise InputError("Each row of the corpus needs a source and its references.")
    if (args.run / "checkpoint.pt").exists():
        raise InputError(f"{args.run} holds a trained run. Name a new folder.")
    if not (ASSETS / code / "language.toml").is_file():
        raise InputError(f"There is no pack for the language {code}. docs/languages.md says how to add one.")
    language = open_language(code)
    base, chance = args.run / "base", random.Random(0)
    letters = copy_checkpoint(args.checkpoint, base, "".join(source + rewrite for source, rewrite in texts))
    print("Stand-in letters:", letters or "none")
    prompter = Prompter(base / "tokenizer.json", AutoConfig.from_pretrained(base).vocab_size)

    pairs: list[Alignment] = []
    for source, rewrite in chance.sample(texts, len(texts)):
        found = _usable(language, prompter, source, rewrite, chance)
        if found and (not args.faithful or is_faithful(found)):
            pairs.append(found)
        if len(pairs) == args.pairs:
            break
    if not pairs:
        raise InputError("No pair can be used. Does the checkpoint's tokenizer know this language's letters?")
    order = [found for _ in range(args.epochs) for found in chance.sample(pairs, len(pairs))]
    examples = [_example(found, prompter, chance) for found in order]
    write_examples(args.run / "train.jsonl", examples)
    _steering(pairs, examples).save(args.run)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", help="a folder, or a model on the hub such as google/mt5-base")
    parser.add_argument("run", type=Path)
    parser.add_argument("set", help="a set in CORPORA, like nl/wikilarge-nl.train")
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--language", metavar="CODE", help="default: the set's own")
    parser.add_argument("--pairs", type=int, metavar="N", help="use a sample of N pairs")
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--faithful", action="store_true", help="use only the pairs that keep their facts")
    try:
        start(parser.parse_args())
    except (PlainreadError, OSError) as error:
        raise SystemExit(str(error)) from error


if __name__ == "__main__":
    main()
