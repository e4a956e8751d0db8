"""Run a method of the product, with its checks or, as its paper does, without them."""

import argparse
import os
from dataclasses import replace

from export.evaluation.scores import Run, run_product
from export.evaluation.sets import Sources
from reader.options import DECODINGS, METHODS, languages
from reader.rewrite.proposer import Request
from reader.simplifier import Simplifier
from reader.text.sentences import sentence_spans


def method_or_mix(name: str) -> str:
    if name != "default" and not set(name.split("+")) <= set(METHODS):
        raise argparse.ArgumentTypeError(f"choose default, one of {', '.join(METHODS)}, or a mix like split+words")
    return name


def add_system_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method", nargs="+", type=method_or_mix, default=["default"], help="methods, or mixes like split+words"
    )
    parser.add_argument("--language", metavar="CODE", help="default: the set's own")
    parser.add_argument("--decoding", choices=DECODINGS, default="greedy")
    parser.add_argument("--threads", type=int, default=1, help="more are quicker, but their waiting counts as CPU time")


def open_simplifier(code: str, threads: int) -> Simplifier:
    """A language is measured before it is switched on, so it is put on trial here."""
    os.environ["PLAINREAD_TRIAL_LANGUAGES"] = code
    if code not in languages():
        raise SystemExit(f"There is no pack for the language {code}.")
    return Simplifier(threads=threads)


def cpu_seconds() -> float:
    """Of this process, and of the programs that it has run."""
    return sum(os.times()[:4])


def _unchecked(simplifier: Simplifier, sources: Sources, level: str, decoding: str, method: str | None) -> Run:
    """The method's own first choice for every sentence, easy or hard."""
    rewriter = simplifier.rewriter(sources.language)
    proposer = rewriter.proposer(method)
    texts = [[text[start:end] for start, end in sentence_spans(text, sources.language)] for text in sources.texts]
    sentences = [sentence for text in texts for sentence in text]
    prepared = {sentence: found for sentence in sentences if (found := rewriter.prepare(sentence, proposer))}
    requests = [Request(sentence, rewriter.levels[level]) for _, sentence in prepared.values()]
    answers = proposer.propose(requests, decoding, lambda: None)
    easy = {
        source: shielded.restore(" ".join(candidates[0].text.split()))
        for (source, (shielded, _)), candidates in zip(prepared.items(), answers, strict=True)
        if candidates and candidates[0].text != shielded.text
    }
    outputs = [
        source if easy.keys().isdisjoint(text) else " ".join(easy.get(sentence, sentence) for sentence in text)
        for source, text in zip(sources.texts, texts, strict=True)
    ]
    verdicts = [(sentence, "simplified" if sentence in easy else "unchanged") for sentence in sentences]
    return Run(level, sources.texts, sources.references_at(level), outputs, verdicts, sources.language)


def run_method(
    simplifier: Simplifier, sources: Sources, level: str, decoding: str, name: str, checks: bool = True
) -> tuple[Run, float]:
    """The run, and its CPU seconds a sentence once the method is loaded."""
    method = None if name == "default" else name
    simplifier.rewriter(sources.language).proposer(method)
    began = cpu_seconds()
    if checks:
        references = sources.references_at(level)
        run = run_product(simplifier, sources.texts, references, level, decoding, sources.language, method)
    else:
        run = _unchecked(simplifier, sources, level, decoding, method)
    title = " ".join(filter(None, [method, level, "" if checks else "unchecked"]))
    return replace(run, name=title), (cpu_seconds() - began) / max(len(run.verdicts), 1)
