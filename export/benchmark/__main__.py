"""Time Plainread beside CTranslate2 int8: same weights, same threads, interleaved in one run.

Plainread's time is the whole request over HTTP, with splitting, parsing, checks and retries. CTranslate2 only
decodes, once, from the prompt that Plainread prepared. The text is our corpus's test topics.
"""

import argparse
import json
import os
import signal
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import ctranslate2

from export.corpus.rows import load_split
from export.model.merged import save_merged
from reader.host.client import connect
from reader.model.searches import BEAMS
from reader.rewrite.proposer import Request
from reader.rewrite.sentence import analyse
from reader.simplifier import Simplifier

# Idle threads spin for a moment, and would slow whoever runs next.
REST_SECONDS = 0.05
WARM_UP = "The committee will subsequently reconvene."


def _timed(work: Callable[[], str]) -> tuple[float, int]:
    """Milliseconds, and characters written: a peer that rambled would look slow."""
    time.sleep(REST_SECONDS)
    began = time.perf_counter()
    text = work()
    return 1000 * (time.perf_counter() - began), len(text)


def _ours(sentences: list[str], beams: int) -> str:
    with closing(connect()) as host:
        body = {"text": " ".join(sentences), "decoding": "beam" if beams > 1 else "greedy"}
        return str(json.loads(host.ask("/v1/simplify", body).read())["text"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.benchmark", description=__doc__)
    parser.add_argument("--items", type=int, default=40, help="how many sentences; a quarter as many paragraphs")
    items = parser.parse_args().items
    product = Simplifier()
    # An easy sentence never reaches our model, so it would flatter us.
    hard = [row.source for row in load_split("test") if row.rewrites["light"] != row.source]
    sentences = [[source] for source in hard[:: len(hard) // items][:items]]
    threes = [hard[at : at + 3] for at in range(0, len(hard), 3)]
    paragraphs = [group for group in threes if 40 <= len(" ".join(group).split()) <= 100][::4][: items // 4]

    with tempfile.TemporaryDirectory() as scratch:
        merged = save_merged(Path(scratch, "merged"))
        folder = ctranslate2.converters.TransformersConverter(str(merged)).convert(
            f"{scratch}/ct2", quantization="int8"
        )
        vocabulary = json.loads(Path(folder, "shared_vocabulary.json").read_text(encoding="utf-8"))
        peer = ctranslate2.Translator(folder, compute_type="int8", intra_threads=os.cpu_count())

    def prompt(source: str) -> list[str]:
        request = Request(analyse(product.language, source), product.levels["plain"])
        return [vocabulary[token] for token in product.proposer.prompt(request)[0]]

    def decode(prompts: list[list[str]], beams: int) -> str:
        results = peer.translate_batch(prompts, beam_size=beams)
        return "".join(token for result in results for token in result.hypotheses[0])

    _ours([WARM_UP], 1)
    decode([prompt(WARM_UP)], 1)
    print("| Work | Items | Plainread, ms | CTranslate2, ms | Speed | Its text's length to ours |\n|" + " --- |" * 6)
    for name, work, beams in (
        ("One sentence, greedy", sentences, 1),
        ("A paragraph, greedy", paragraphs, 1),
        (f"A paragraph, beam of {BEAMS}", paragraphs, BEAMS),
    ):
        runs = [
            (*_timed(partial(_ours, group, beams)), *_timed(partial(decode, list(map(prompt, group)), beams)))
            for group in work
        ]
        ours, our_length, theirs, their_length = map(statistics.mean, zip(*runs, strict=True))
        cells = f"{ours:.0f} | {theirs:.0f} | {theirs / ours:.1f}x | {their_length / our_length:.2f}"
        print(f"| {name} | {len(work)} | {cells} |", flush=True)
    with closing(connect()) as host:
        os.kill(host.address.pid, signal.SIGTERM)


if __name__ == "__main__":
    main()
