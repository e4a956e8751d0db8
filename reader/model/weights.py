"""Merge an adapter into its base model, and write the result in the forms that the graphs read."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

Floats = NDArray[np.float32]
BLOCK = 64
# Products of full 8-bit weights overflow on AVX2 processors that lack VNNI.
COLUMN_PEAK = 63


class MergedWeights:
    def __init__(self, base: Path, adapter: Path | None) -> None:
        self._base = base
        self._adapter = load_file(adapter) if adapter else {}

    def __getitem__(self, name: str) -> Floats:
        if name in self._adapter:
            return self._adapter[name].astype(np.float32)
        # Opened anew for each matrix, so that the whole gigabyte is never resident.
        with safe_open(self._base, "numpy") as base:
            weight: Floats = base.get_tensor(name).astype(np.float32)
        if f"{name}.up" in self._adapter:
            # The product is exact in doubles, so every machine builds the same pack.
            up, down = (self._adapter[f"{name}.{part}"].astype(np.float64) for part in ("up", "down"))
            weight += (up @ down).astype(np.float32)
        if (rows := self._adapter.get(f"{name}.last_rows")) is not None:
            weight[-len(rows) :] = rows
        return weight


def quantise(weight: Floats, peak: int) -> tuple[Floats, Floats]:
    scale = np.maximum(np.abs(weight).max(-1), np.float32(1e-12)) / np.float32(peak)
    return np.rint(weight / scale[..., None]), scale


def _parts(weight: Floats, form: str) -> list[NDArray[np.generic]]:
    if form == "columns":
        whole, scale = quantise(weight, COLUMN_PEAK)
        # The graph passes each row's peak as its scale; the row's own range of 127 is folded in here.
        return [whole.astype(np.int8).T, scale / np.float32(127)]
    if form == "blocks":
        whole, scale = quantise(weight.reshape(len(weight), -1, BLOCK), 127)
        return [(whole + 128).astype(np.uint8), scale]
    return [weight.T if form == "transposed" else weight]


def fill_graphs(
    graphs: Path, weights: MergedWeights, folder: Path, progress: Callable[[float], None]
) -> dict[str, Any]:
    """Copy each graph, and write its weights beside it. The result is the rest of the recipe."""
    recipe: dict[str, Any] = json.loads((graphs / "recipe.json").read_text(encoding="utf-8"))
    total, done = sum(map(len, recipe["weights"].values())), 0
    for name, entries in recipe.pop("weights").items():
        shutil.copyfile(graphs / f"{name}.onnx", folder / f"{name}.onnx")
        with (folder / f"{name}.bin").open("wb") as out:
            for entry in entries:
                weight = np.concatenate([weights[source] for source in entry["sources"]])
                for offset, part in zip(entry["offsets"], _parts(weight, entry["form"]), strict=True):
                    out.seek(offset)
                    out.write(part.tobytes())
                done += 1
                progress(done / total)
    return recipe


def write_model(
    graphs: Path, weights: MergedWeights, folder: Path, progress: Callable[[float], None] = lambda share: None
) -> None:
    recipe = fill_graphs(graphs, weights, folder, progress)
    embeddings = weights["shared.weight"]
    head = embeddings * embeddings.shape[1] ** -0.5 if recipe["tied"] else weights["lm_head.weight"]
    np.save(folder / "embeddings.npy", embeddings.astype(recipe["table_type"]))
    np.save(folder / "head.npy", head.astype(recipe["table_type"]))
    (folder / "model.json").write_text(json.dumps(recipe), encoding="utf-8")
