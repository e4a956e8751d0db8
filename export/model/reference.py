"""Check that our float graphs give the same tokens as transformers and as Optimum's export, greedy and beam."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import torch
from optimum.onnxruntime import ORTModelForSeq2SeqLM
from transformers import T5ForConditionalGeneration

from export.corpus.rows import load_split
from export.model.merged import base_folder, save_merged
from reader.model.decoding import decode
from reader.model.network import Network
from reader.model.searches import BEAMS, Beam, Greedy, Job
from reader.model.weights import MergedWeights, write_model
from reader.parts import ADAPTER, GRAPHS
from reader.rewrite.proposer import Request
from reader.rewrite.sentence import analyse
from reader.simplifier import Simplifier

LIMIT_TOKENS = 160


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=12)
    count = parser.parse_args().sentences
    product = Simplifier()
    rows = load_split("dev")
    sentences = [analyse(product.language, row.source) for row in rows[:: len(rows) // count][:count]]
    prompts = [product.proposer.prompt(Request(sentence, product.levels["plain"]))[0] for sentence in sentences]

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_model(GRAPHS.with_name("float"), MergedWeights(base_folder() / "model.safetensors", ADAPTER), folder)
        network = Network(folder)
        network.share(np.arange(len(network.head)))
        jobs = [Job(prompt, np.arange(0), LIMIT_TOKENS, [prompt]) for prompt in prompts]
        ours = {
            beams: [outputs[0].tokens for outputs in decode(network, [search(job) for job in jobs])]
            for beams, search in ((1, Greedy), (BEAMS, Beam))
        }
        merged = save_merged(folder / "merged")
        references = {
            "transformers": T5ForConditionalGeneration.from_pretrained(merged),
            "Optimum": ORTModelForSeq2SeqLM.from_pretrained(merged, export=True),
        }
        differences = 0
        for name, model in references.items():
            for beams, outputs in ours.items():
                settings = {"num_beams": beams, "max_new_tokens": LIMIT_TOKENS, "early_stopping": beams > 1}
                theirs = [model.generate(torch.tensor([prompt]), **settings)[0, 1:].tolist() for prompt in prompts]
                same = sum(a == b for a, b in zip(outputs, theirs, strict=True))
                print(f"{name}, {beams} beam(s): {same} of {count} the same")
                differences += count - same
    return int(differences > 0)


if __name__ == "__main__":
    raise SystemExit(main())
