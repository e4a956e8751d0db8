"""Write a T5's encoder and decoder as weight-free ONNX graphs, with the recipe that fills them.

A row's result must not depend on the rows beside it, so activations are scaled row by row, and the
matrix products are done in integers. T5's `wo` inputs have outliers that need a scale for each block.
"""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from reader.model.weights import BLOCK

ALIGNMENT_BYTES = 4096
FLOAT, INT64 = TensorProto.FLOAT, TensorProto.INT64


class Graph:
    def __init__(self, name: str, config: dict[str, Any], int8: bool) -> None:
        self.name, self.config, self.int8 = name, config, int8
        self.width: int = config["d_model"]
        self.heads: int = config["num_heads"]
        self.inner: int = self.heads * config["d_kv"]
        self.graph = helper.make_graph([], name, [], [])
        self.recipe: list[dict[str, Any]] = []
        self._size = 0
        self._constants: dict[tuple[str, str], str] = {}

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, count: int, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [f"v{len(self.graph.node)}_{n}" for n in range(count)]
        domain, _, kind = kind.rpartition(":")
        self.graph.node.append(helper.make_node(kind, inputs, outputs, domain=domain, **attributes))
        return outputs

    def constant(self, value: Any, dtype: str = "int64") -> str:
        key = (repr(value), dtype)
        if key not in self._constants:
            name = self._constants[key] = f"c{len(self._constants)}"
            self.graph.initializer.append(numpy_helper.from_array(np.array(value, dtype), name))
        return self._constants[key]

    def input(self, name: str, kind: int, shape: list[int | str]) -> str:
        self.graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str) -> str:
        """Make the last node's result an output of the graph."""
        self.graph.node[-1].output[0] = name
        self.graph.output.append(helper.make_tensor_value_info(name, FLOAT, None))
        return name

    def weight(self, sources: list[str], form: str, *parts: tuple[str, list[int]]) -> list[str]:
        names, offsets = [], []
        for dtype, shape in parts:
            size = math.prod(shape) * np.dtype(dtype).itemsize
            tensor = self.graph.initializer.add(
                name=f"w{self._size}",
                dims=shape,
                data_type=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)),
                data_location=TensorProto.EXTERNAL,
            )
            for key, value in ("location", f"{self.name}.bin"), ("offset", self._size), ("length", size):
                tensor.external_data.add(key=key, value=str(value))
            names.append(tensor.name)
            offsets.append(self._size)
            self._size += -(-size // ALIGNMENT_BYTES) * ALIGNMENT_BYTES
        self.recipe.append({"sources": [f"{s}.weight" for s in sources], "form": form, "offsets": offsets})
        return names

    def norm(self, x: str, source: str) -> str:
        (gain,) = self.weight([source], "float", ("float32", [self.width]))
        return self.op("SimplifiedLayerNormalization", x, gain, epsilon=self.config["layer_norm_epsilon"])

    def linear(self, x: str, sources: list[str], inputs: int, outputs: int) -> str:
        """Multiply by the matrices in `sources`, side by side; `outputs` is the width of them all."""
        if not self.int8:
            return self.op("MatMul", x, *self.weight(sources, "transposed", ("float32", [inputs, outputs])))
        if sources[0].endswith(".wo"):
            blocks = [outputs, inputs // BLOCK]
            weights = self.weight(sources, "blocks", ("uint8", [*blocks, BLOCK]), ("float32", blocks))
            settings = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
            return self.op("com.microsoft:MatMulNBits", x, *weights, **settings)
        matrix, scales = self.weight(sources, "columns", ("int8", [inputs, outputs]), ("float32", [outputs]))
        peak = self.op("ReduceMax", self.op("Abs", x), self.constant([-1]))
        zero = self.constant(128, "uint8")
        whole = self.op("QuantizeLinear", self.op("Div", x, peak), self.constant(1 / 127, "float32"), zero)
        return self.op("com.microsoft:MatMulIntegerToFloat", whole, matrix, peak, scales, zero)

    def split(self, x: str, count: int) -> list[str]:
        return self.ops("Split", count, x, axis=-1, num_outputs=count)

    def position_bias(self, buckets: str) -> str:
        """Look up the bias of each bucket. One bucket past T5's own hides a key."""
        source = f"{self.name}.block.0.layer.0.SelfAttention.relative_attention_bias"
        shape = [self.config["relative_attention_num_buckets"], self.heads]
        (table,) = self.weight([source], "float", ("float32", shape))
        table = self.op("Concat", table, self.constant([[-1e30] * self.heads], "float32"), axis=0)
        return self.op("Transpose", self.op("Gather", table, buckets), perm=[0, 3, 1, 2])

    def query_key_value(self, x: str, layer: str) -> list[str]:
        sources = [f"{layer}.SelfAttention.{part}" for part in "qkv"]
        return self.split(self.linear(self.norm(x, f"{layer}.layer_norm"), sources, self.width, 3 * self.inner), 3)

    def attention(self, query: str, keys: str, values: str, bias: str) -> str:
        return self.op(
            "com.microsoft:MultiHeadAttention", query, keys, values, "", "", bias, num_heads=self.heads, scale=1.0
        )

    def add_output(self, x: str, source: str, mixed: str) -> str:
        return self.op("Add", x, self.linear(mixed, [f"{source}.o"], self.inner, self.width))

    def feed_forward(self, x: str, layer: str) -> str:
        normed, dense, size = self.norm(x, f"{layer}.layer_norm"), f"{layer}.DenseReluDense", self.config["d_ff"]
        if self.config.get("feed_forward_proj") == "gated-gelu":
            gate, value = self.split(self.linear(normed, [f"{dense}.wi_0", f"{dense}.wi_1"], self.width, 2 * size), 2)
            hidden = self.op("Mul", self.op("com.microsoft:FastGelu", gate), value)
        else:
            hidden = self.op("Relu", self.linear(normed, [f"{dense}.wi"], self.width, size))
        return self.op("Add", x, self.linear(hidden, [f"{dense}.wo"], size, self.width))

    def save(self, folder: Path) -> None:
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
        model: onnx.ModelProto = helper.make_model(self.graph, opset_imports=opsets, ir_version=10)
        (folder / f"{self.name}.onnx").write_bytes(model.SerializeToString())


def encoder(config: dict[str, Any], int8: bool) -> Graph:
    """One sentence in; the keys and values that each decoder layer attends to out."""
    g = Graph("encoder", config, int8)
    x = g.input("embedded", FLOAT, [1, "source", g.width])
    bias = g.position_bias(g.input("buckets", INT64, [1, "source", "source"]))
    for n in range(config["num_layers"]):
        layer = f"encoder.block.{n}.layer"
        query, keys, values = g.query_key_value(x, f"{layer}.0")
        x = g.add_output(x, f"{layer}.0.SelfAttention", g.attention(query, keys, values, bias))
        x = g.feed_forward(x, f"{layer}.1")
    layers = config["num_decoder_layers"]
    sources = [f"decoder.block.{n}.layer.1.EncDecAttention.{part}" for n in range(layers) for part in "kv"]
    g.linear(g.norm(x, "encoder.final_layer_norm"), sources, g.width, 2 * layers * g.inner)
    g.output("memory")
    return g


def decoder(config: dict[str, Any], int8: bool) -> Graph:
    """New tokens of several sentences in, packed as rows; scores over each sentence's own vocabulary out.

    Only attention needs each sentence's rows side by side: `spread` pads them so, and `pack` takes them back.
    """
    g = Graph("decoder", config, int8)
    x = g.input("embedded", FLOAT, ["rows", g.width])
    bias = g.position_bias(g.input("buckets", INT64, ["batch", "new", "room"]))
    places = g.input("places", INT64, ["rows", g.heads, 3])
    padding = g.input("padding", FLOAT, ["batch", 1, "new", "source"])
    spread, pack = g.input("spread", INT64, ["batch", "new"]), g.input("pack", INT64, ["rows", 2])

    def attend(x: str, source: str, query: str, keys: list[str], bias: str) -> str:
        mixed = g.attention(g.op("Gather", query, spread), keys[0], keys[1], bias)
        return g.add_output(x, source, g.op("GatherND", mixed, pack))

    for n in range(config["num_decoder_layers"]):
        layer = f"decoder.block.{n}.layer"
        query, *fresh = g.query_key_value(x, f"{layer}.0")
        cached, memory = [], []
        for slot, rows in enumerate(fresh, 2 * n):
            cache = g.input(f"cache{slot}", FLOAT, ["batch", g.heads, "room", config["d_kv"]])
            g.op("ScatterND", cache, places, g.op("Reshape", rows, g.constant([0, g.heads, -1])))
            cached.append(g.output(f"updated{slot}"))
            memory.append(g.input(f"memory{slot}", FLOAT, ["batch", g.heads, "source", config["d_kv"]]))
        x = attend(x, f"{layer}.0.SelfAttention", query, cached, bias)
        cross = f"{layer}.1.EncDecAttention"
        query = g.linear(g.norm(x, f"{layer}.1.layer_norm"), [f"{cross}.q"], g.width, g.inner)
        x = attend(x, cross, query, memory, padding)
        x = g.feed_forward(x, f"{layer}.2")
    x = g.norm(x, "decoder.final_layer_norm")
    shared = g.op("MatMul", x, g.input("shared_head", FLOAT, [g.width, "shared"]))
    head = g.input("head", FLOAT, ["batch", "own", g.width])
    own = g.op("com.microsoft:FusedMatMul", g.op("Gather", x, spread), head, transB=1)
    g.op("Concat", shared, g.op("GatherND", own, pack), axis=-1)
    g.output("logits")
    return g


def write_graphs(config: dict[str, Any], folder: Path, int8: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    graphs = [encoder(config, int8), decoder(config, int8)]
    for graph in graphs:
        graph.save(folder)
    recipe = {
        "layers": config["num_decoder_layers"],
        "heads": config["num_heads"],
        "head_width": config["d_kv"],
        "buckets": config["relative_attention_num_buckets"],
        "max_distance": config.get("relative_attention_max_distance", 128),
        "tied": config.get("tie_word_embeddings", True),
        "table_type": "float16" if int8 else "float32",
        "weights": {graph.name: graph.recipe for graph in graphs},
    }
    (folder / "recipe.json").write_text(json.dumps(recipe) + "\n", encoding="utf-8")
