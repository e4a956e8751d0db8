"""Export a T5 checkpoint: its weight-free graphs, and if asked the model folder that they run from."""

import argparse
import json
import shutil
from pathlib import Path

from export.model.graphs import write_graphs
from reader.model.weights import MergedWeights, write_model
from reader.rewrite.steered import STEERING

parser = argparse.ArgumentParser(prog="python -m export.model", description=__doc__)
parser.add_argument("base", type=Path, help="a T5 checkpoint's folder")
parser.add_argument("graphs", type=Path, help="gets the int8 and float graphs")
parser.add_argument("--adapter", type=Path)
parser.add_argument("--pack", type=Path, help="gets the merged int8 model")
args = parser.parse_args()

config = json.loads((args.base / "config.json").read_text(encoding="utf-8"))
config.setdefault("num_decoder_layers", config["num_layers"])
write_graphs(config, args.graphs / "int8", int8=True)
write_graphs(config, args.graphs / "float", int8=False)
if args.pack:
    args.pack.mkdir(parents=True, exist_ok=True)
    write_model(args.graphs / "int8", MergedWeights(args.base / "model.safetensors", args.adapter), args.pack)
    shutil.copyfile(args.base / "tokenizer.json", args.pack / "tokenizer.json")
    if args.adapter and args.adapter.with_name(STEERING).exists():
        shutil.copyfile(args.adapter.with_name(STEERING), args.pack / STEERING)
