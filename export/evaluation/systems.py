"""Run a method of the product, with its checks or, as its paper does, without them."""

import argparse
import os
from dataclasses import replace

from export.evaluation.scores import Run, run_product
from export.evaluation.sets import Sources
from export.evaluation.shortening import shortened
from reader.llm import named_server
from reader.options import DECODINGS, METHODS, languages
from reader.rewrite.proposer import Proposer, Request
from reader.rewrite.rewriter import Rewriter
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
    parser.add_argument("--llm-url", metavar="URL", help="the llm method's server (default: PLAINREAD_LLM_URL)")
    parser.add_argument("--decoding", choices=DECODINGS, default="greedy")
    parser.add_argument("--threads", type=int, default=1, help="more are quicker, but their waiting counts as CPU time")


def open_simplifier(code: str, args: argparse.Namespace) -> Simplifier:
    """A language is measured before it is switched on, so it is put on trial here."""
    os.environ["PLAINREAD_TRIAL_LANGUAGES"] = code
    if code not in languages():
        raise SystemExit(f"There is no pack for the language {code}.")
    return Simplifier(threads=args.threads, llm=named_server(args.llm_url) if args.llm_url else None)


def cpu_seconds() -> float:
    """Of this process, and of the programs that it has run."""
    return sum(os.times()[:4])


def _first_choices(rewriter: Rewriter, proposer: Proposer, texts: list[str], level: str, decoding: str) -> list[str]:
    prepared = {text: found for text in texts if (found := rewriter.prepare(text, proposer))}
    requests = [Request(sentence, rewriter.levels[level], checked=False) for _, sentence in prepared.values()]
    answers = proposer.propose(requests, decoding, lambda: None)
    easy = {
        text: shielded.restore(" ".join(candidates[0].text.split()))
        for (text, (shielded, _)), candidates in zip(prepared.items(), answers, strict=True)
        if candidates and candidates[0].text != shielded.text
    }
    return [easy.get(text, text) for text in texts]


def _unchecked(
    simplifier: Simplifier, sources: Sources, level: str, decoding: str, method: str | None, keep: float
) -> Run:
    """The method's own first choice for every sentence, easy or hard."""
    rewriter = simplifier.rewriter(sources.language)
    texts = [[text[start:end] for start, end in sentence_spans(text, sources.language)] for text in sources.texts]
    sentences = rewrites = [sentence for text in texts for sentence in text]
    for proposer in rewriter.mix(method):
        rewrites = _first_choices(rewriter, proposer, rewrites, level, decoding)
    if keep < 1:
        rewrites = [shortened(rewriter.language, rewrite, keep) for rewrite in rewrites]
    easy = {source: rewrite for source, rewrite in zip(sentences, rewrites, strict=True) if source != rewrite}
    outputs = [
        source if easy.keys().isdisjoint(text) else " ".join(easy.get(sentence, sentence) for sentence in text)
        for source, text in zip(sources.texts, texts, strict=True)
    ]
    verdicts = [(sentence, "changed" if sentence in easy else "unchanged") for sentence in sentences]
    return Run(level, sources.texts, sources.references_at(level), outputs, verdicts, sources.language)


def run_method(
    simplifier: Simplifier, sources: Sources, level: str, decoding: str, name: str, checks: bool = True, keep: float = 1
) -> tuple[Run, float]:
    """The run, and its CPU seconds a sentence once the method is loaded."""
    method = None if name == "default" else name
    simplifier.rewriter(sources.language).mix(method)
    began = cpu_seconds()
    if checks:
        references = sources.references_at(level)
        run = run_product(simplifier, sources.texts, references, level, decoding, sources.language, method)
    else:
        run = _unchecked(simplifier, sources, level, decoding, method, keep)
    title = " ".join(filter(None, [method, level, "" if checks else "unchecked"]))
    return replace(run, name=title), (cpu_seconds() - began) / max(len(run.verdicts), 1)
