"""The shipped model as an ordinary checkpoint, for other runtimes to load."""

import json
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from transformers import AutoTokenizer, T5ForConditionalGeneration

from reader.model.weights import MergedWeights
from reader.parts import ADAPTER, BASE


def base_folder(description: Path = BASE) -> Path:
    base = json.loads(description.read_text(encoding="utf-8"))
    patterns = ["*.json", "*.safetensors", "*.model"]
    return Path(snapshot_download(base["repository"], revision=base["revision"], allow_patterns=patterns))


def save_merged(folder: Path) -> Path:
    base = base_folder()
    model = T5ForConditionalGeneration.from_pretrained(base)
    weights = MergedWeights(base / "model.safetensors", ADAPTER)
    for name, parameter in model.named_parameters():
        parameter.data = torch.from_numpy(weights[name])
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(base).save_pretrained(folder)
    return folder
