"""Plainread's whole request over HTTP, against peers that only decode, once, from the prompt that Plainread made."""

from functools import partial
from statistics import mean, median

from export.benchmark import texts
from export.benchmark.measuring import ask, heading, milliseconds, own_host, row
from export.benchmark.peers import PEERS, Peer, Tokens, converted
from reader.host.address import Address
from reader.model.searches import BEAMS
from reader.simplifier import Simplifier

BATCH_SIZES = (8, 16, 32, 64)


def _ours(host: Address, text: str, beams: int = 1) -> None:
    list(ask(host, "/v1/simplify", text=text, level=texts.LEVEL, decoding="beam" if beams > 1 else "greedy"))


def _in_batches(peer: Peer, prompts: list[Tokens], size: int) -> None:
    ordered = sorted(prompts, key=len)
    for first in range(0, len(ordered), size):
        peer(ordered[first : first + size], 1)


def _result(work: str, ours: float, theirs: dict[str, float]) -> None:
    row(work, ours, *(f"{time:,.0f} ({time / ours:.1f}x)" for time in theirs.values()))


def _article(product: Simplifier, host: Address, peers: dict[str, Peer]) -> None:
    paragraphs = texts.article()
    text = "\n\n".join(paragraphs)
    prompts = texts.prompts(product, text)
    ours, theirs, sizes = [], {}, {}
    for name, peer in peers.items():
        # A run of the sorted prompts has as little padding as a batch of the whole article does.
        trial = sorted(prompts, key=len)[len(prompts) // 3 :][: max(BATCH_SIZES)]
        sizes[name] = min(BATCH_SIZES, key=lambda size: milliseconds(partial(_in_batches, peer, trial, size)))
        ours.append(milliseconds(partial(_ours, host, text)))
        theirs[name] = milliseconds(partial(_in_batches, peer, prompts, sizes[name]))
    _result(f"An article of {len(text.split()):,} words", mean(ours), theirs)

    def first_paragraph(source: str) -> float:
        return milliseconds(lambda: next(ask(host, "/v1/simplify", text=source)))

    pairs = [(first_paragraph(paragraphs[0]), first_paragraph(text)) for _ in range(5)]
    alone, leading = map(median, zip(*pairs, strict=True))
    print(f"\nBest batch sizes: {sizes}. The first paragraph: {leading:.0f} ms in the article, {alone:.0f} ms alone.")


def run(product: Simplifier, items: int) -> None:
    peers = {name: load(converted()) for name, load in PEERS.items()}
    with own_host() as host:
        _ours(host, texts.WARM_UP)
        for peer in peers.values():
            peer(texts.prompts(product, texts.WARM_UP), 1)
        heading("Work, mean ms", "Plainread", *peers)
        for name, work, beams in (
            ("One sentence, greedy", texts.sentences(items), 1),
            ("A paragraph, greedy", texts.paragraphs(items // 4), 1),
            (f"A paragraph, beam of {BEAMS}", texts.paragraphs(items // 4), BEAMS),
        ):
            times = []
            for text in work:
                if prompts := texts.prompts(product, text):
                    whole = milliseconds(partial(_ours, host, text, beams))
                    times.append([whole, *(milliseconds(partial(peer, prompts, beams)) for peer in peers.values())])
            ours, *theirs = map(mean, zip(*times, strict=True))
            _result(f"{name} ({len(times)})", ours, dict(zip(peers, theirs, strict=True)))
        _article(product, host, peers)
