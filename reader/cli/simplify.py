"""`plainread simplify`."""

import argparse
import io
import json
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import cast

from reader.admin import level_in_force, read_settings
from reader.cli.batches import arrivals, batches
from reader.cli.progress import ProgressLine
from reader.documents.as_text import as_text
from reader.documents.block import Block
from reader.documents.limits import LARGEST_DOCUMENT_BYTES
from reader.documents.opening import HEAD_BYTES, format_of, open_document
from reader.errors import InputError
from reader.llm import named_server
from reader.options import check_options
from reader.results import Paragraph
from reader.text.reading import LARGEST_FILE_BYTES, read_lines
from reader.text.sentences import paragraphs

QUIET_SECONDS = 2


def _text_blocks(stream: io.BufferedReader, lines: bool) -> Iterator[Block]:
    """Plain text keeps its own line breaks and marks."""
    return (Block("paragraph", text) for text in paragraphs(read_lines(stream), lines))


def _blocks(args: argparse.Namespace) -> tuple[Iterator[list[Block]], int]:
    """The paragraphs in batches, and their number if it is known."""
    if args.file == "-":
        if sys.stdin.isatty():
            print(f"Type or paste the text. End with Ctrl+{'Z' if os.name == 'nt' else 'D'}.", file=sys.stderr)
        # Not sys.stdin's own buffer: Python could not close that at exit while a thread is reading it.
        pipe = os.fdopen(sys.stdin.fileno(), "rb", closefd=False)
        return arrivals(_text_blocks(pipe, args.lines)), 0
    path = Path(args.file)
    try:
        with path.open("rb") as file:
            head, size = file.peek(HEAD_BYTES), path.stat().st_size
            kind = format_of(head, path.name)
            if head and kind != "text" and not (kind == "markdown" and args.lines):
                source = path if file.seekable() else file.read(LARGEST_DOCUMENT_BYTES + 1)
                return batches(open_document(source, path.name)), 0
            if size > LARGEST_FILE_BYTES:
                raise InputError(f"The file is too big. The limit is {LARGEST_FILE_BYTES // 1_000_000} MB.")
            found = list(_text_blocks(file, args.lines))
    except OSError as error:
        raise InputError(f"Cannot read {args.file}: {error.strerror}.") from error
    return batches(iter(found)), len(found)


def run(args: argparse.Namespace) -> int:
    settings, level = read_settings(), level_in_force(args.level)
    check_options(level, args.language, args.decoding, args.method)
    asks_llm = "llm" in (args.method or "").split("+")
    if (args.llm_url or args.llm_model) and not asks_llm:
        raise InputError("To use a language model, add --method llm.")
    llm = named_server(args.llm_url, args.llm_model) if asks_llm else None
    blocks, total = _blocks(args)
    if (first := next(blocks, None)) is None:
        return 0
    from reader.simplifier import Simplifier

    progress = ProgressLine()
    simplifier = Simplifier(progress, llm=llm, lazy=True)
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    reasons: Counter[str] = Counter()

    def rewritten(run: list[Block]) -> Iterator[Block]:
        texts, limits = [text for block in run for text in block.texts], settings.limits(level, run[0].language)
        results = simplifier.stream(texts, language=args.language, decoding=args.decoding, method=args.method, **limits)
        return (block.rewritten(partial(take, results, block)) for block in run)

    def take(results: Iterator[Paragraph], block: Block, source: str) -> str:
        paragraph = next(results)
        reasons.update(sentence.reason for sentence in paragraph.sentences if sentence.reason)
        progress.clear()
        if args.json:
            print(json.dumps(asdict(paragraph) | {"kind": block.kind}), flush=True)
        return paragraph.text

    began, last_kind = time.monotonic(), ""
    # A document may declare a language for each of its parts.
    runs = (list(run) for batch in chain([first], blocks) for _, run in groupby(batch, attrgetter("language")))
    for done, block in enumerate(chain.from_iterable(map(rewritten, runs)), 1):
        progress.clear()
        if not args.json:
            gap = "" if done == 1 or args.lines or block.kind == last_kind == "item" else "\n"
            print(gap + as_text(block), flush=True)
        last_kind = block.kind
        if sys.stderr.isatty() and time.monotonic() - began > QUIET_SECONDS:
            progress(f"Paragraph {done}" + f" of {total}" * bool(total), done / total if total else None)
    progress.clear()
    for reason, count in () if args.json else reasons.items():
        print(f"{count} {'sentence is' if count == 1 else 'sentences are'} unchanged. {reason}", file=sys.stderr)
    return 0
