"""How far each runtime's text strays from the float model's, and what int8 costs the product in SARI."""

import tempfile
from pathlib import Path
from statistics import mean

import numpy as np
from rapidfuzz.distance import Levenshtein

from export.benchmark import texts
from export.benchmark.measuring import heading, row
from export.benchmark.peers import LIMIT_TOKENS, PEERS, Tokens, converted
from export.corpus.rows import load_split
from export.evaluation.sari import sari, sari_counts
from export.model.merged import base_folder
from reader.model.decoding import decode
from reader.model.network import END, Network
from reader.model.searches import Greedy, Job
from reader.model.weights import MergedWeights, write_model
from reader.parts import ADAPTER, GRAPHS, model_part
from reader.simplifier import Simplifier

PEER_BATCH = 8


def _openly(folder: Path, jobs: list[Job]) -> list[Tokens]:
    """With the whole vocabulary, as the peers have."""
    network = Network(folder)
    network.share(np.arange(len(network.head)))
    searches = [Greedy(Job(j.prompt, np.arange(0), LIMIT_TOKENS, j.drafts, j.sentences, j.habits)) for j in jobs]
    return [[token for token in output.tokens if token != END] for (output,) in decode(network, searches)]


def _product_texts(product: Simplifier, network: Network, sources: list[str]) -> list[str]:
    shipped = product.proposer.network
    network.share(shipped.shared)
    product.proposer.network = network
    try:
        return [paragraph.text for paragraph in product.stream(sources, texts.LEVEL, cache=False)]
    finally:
        product.proposer.network = shipped


def run(product: Simplifier, items: int) -> None:
    jobs = [product.proposer.job(r) for r in texts.requests(product, "\n\n".join(texts.sentences(2 * items)))]
    rows = load_split("test")[: 8 * items]
    sources = [entry.source for entry in rows]
    with tempfile.TemporaryDirectory() as scratch:
        weights = MergedWeights(base_folder() / "model.safetensors", ADAPTER)
        write_model(GRAPHS.with_name("float"), weights, Path(scratch))
        exact = _openly(Path(scratch), jobs)
        finished = {"float": _product_texts(product, Network(Path(scratch)), sources)}
    finished["int8"] = _product_texts(product, product.proposer.network, sources)

    outputs = {"Plainread": _openly(model_part().folder(), jobs)}
    for name, load in PEERS.items():
        peer, prompts = load(converted()), [job.prompt for job in jobs]
        outputs[name] = [out for at in range(0, len(jobs), PEER_BATCH) for out in peer(prompts[at:][:PEER_BATCH], 1)]
    heading(f"Runtime, on {len(jobs)} sentences", "Same text as float", "Tokens that differ", "Length to float's")
    for name, written in outputs.items():
        same, apart = mean(map(list.__eq__, written, exact)), mean(map(Levenshtein.normalized_distance, written, exact))
        row(name, f"{same:.0%}", f"{apart:.1%}", f"{sum(map(len, written)) / sum(map(len, exact)):.2f}")

    references = [[entry.rewrites[texts.LEVEL]] for entry in rows]
    heading(f"The whole product, on {len(rows)} sentences", "SARI", "Same text as float")
    for name, easy in finished.items():
        score = sari(np.sum(list(map(sari_counts, sources, easy, references)), 0))
        row(name, f"{score:.2f}", f"{mean(map(str.__eq__, easy, finished['float'])):.0%}")
