"""Learn a phrase table, a language model and their weights from pairs in any language."""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

import sacrebleu

from export.corpus.rows import load_split
from export.evaluation.scores import Run
from export.evaluation.sets import Sources, read_sources
from export.ngrams import FEWEST_DOCUMENTS, count_ngrams, write_counts
from export.phrases.extraction import Document, learn_table, write_table
from export.phrases.tuning import tune
from export.public import read_set
from reader.language.ngrams import Gram, Ngrams
from reader.methods.phrases.decoding import FEATURES, Decoder, read_decoder
from reader.methods.phrases.table import Entry, table_of

TUNING_SOURCES = 400


def _documents(name: str, corpora: Path | None) -> list[Document]:
    """A document is an article or, where the set names none, one source with its rewrites."""
    if corpora is None:
        return [
            [(row.source, text) for text in (row.hinted, row.rewrites["light"], row.rewrites["plain"]) if text]
            for row in load_split(name)
        ]
    found: dict[object, Document] = defaultdict(list)
    for row in read_set(corpora, name):
        found[row.get("article", row["source"])] += [(row["source"], text) for text in row["references"]]
    return list(found.values())


def _learn(documents: list[Document], fewest: int) -> tuple[list[Entry], dict[Gram, int]]:
    texts = (dict.fromkeys(easy for _, easy in pairs) for pairs in documents)
    return learn_table(documents, fewest), count_ngrams(texts, fewest)


def train(
    documents: list[Document], folder: Path, tuning_sources: int = TUNING_SOURCES, fewest: int = FEWEST_DOCUMENTS
) -> str:
    """Tune on whole documents that a first table has not seen, then learn again from all. Returns a report."""
    training = random.Random(0).sample(documents, len(documents))
    held: dict[str, list[str]] = defaultdict(list)
    while len(held) < tuning_sources and 2 * len(training) > len(documents):
        for source, easy in training.pop():
            held[source].append(easy)
    entries, counts = _learn(training, fewest)
    weights, bleu = tune(Decoder(table_of(entries), Ngrams(counts), ()), list(held), list(held.values()))
    most = max(map(len, held.values()))
    copying = sacrebleu.corpus_bleu(
        list(held), [[texts[n % len(texts)] for texts in held.values()] for n in range(most)]
    )

    entries, counts = _learn(documents, fewest)
    folder.mkdir(parents=True, exist_ok=True)
    write_table(entries, folder / "phrases.tsv")
    write_counts(counts, folder / "ngrams.tsv")
    (folder / "phrases.json").write_text(
        json.dumps(dict(zip(FEATURES, weights, strict=True)), indent=2) + "\n", "utf-8"
    )
    return (
        f"{len(entries)} phrase pairs and {len(counts)} n-grams. "
        f"BLEU on the {len(held)} tuning sources: {bleu:.2f}, and {copying.score:.2f} for copying."
    )


def compare(decoder: Decoder, test: Sources) -> str:
    lines = []
    for name, outputs in ("Copying", test.texts), ("Phrases", [decoder.translate(text)[0].text for text in test.texts]):
        scores = Run(name, test.texts, test.references[""], outputs, [], test.language).scores()
        lines.append(f"{name}: " + ", ".join(f"{key} {scores[key]:.2f}" for key in ("BLEU", "SARI", "unchanged %")))
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.phrases", description=__doc__)
    parser.add_argument("set", help="train (our corpus), or a public set like pt/porsimplessent.train")
    parser.add_argument("folder", type=Path, help="where to write, such as assets/pt")
    parser.add_argument("--corpora", type=Path, help="the folder of public corpora")
    parser.add_argument(
        "--unpruned", action="store_true", help="keep rare phrases, as the paper does; not for shipping"
    )
    parser.add_argument("--test", metavar="SET", help="then compare the decoder with copying on this set")
    args = parser.parse_args()
    if (args.set == "train") == bool(args.corpora):
        parser.error("give either train, or a public set with --corpora")
    print(train(_documents(args.set, args.corpora), args.folder, fewest=1 if args.unpruned else FEWEST_DOCUMENTS))
    if args.test:
        print(compare(read_decoder(args.folder), read_sources(args.test, args.corpora)))


if __name__ == "__main__":
    main()
