"""Write the multilingual parser as a weight-free ONNX graph, with the recipe that fills it."""

import json
from pathlib import Path
from typing import Any

from safetensors.numpy import load_file

from export.model.graphs import FLOAT, INT64, Graph
from export.parser.universal.network import ARC_WIDTH, MIX_STEP, REACH

# The table keeps only the pieces in these characters: Latin, Cyrillic, marks and signs.
ALPHABET = "\\x20-\\u036f\\u0400-\\u045f\\u2000-\\u22ff"


class ParserGraph(Graph):
    def __init__(self, config: dict[str, Any], own: dict[str, list[int]]) -> None:
        width, heads = config["hidden_size"], config["num_attention_heads"]
        super().__init__("parser", {**config, "d_model": width, "num_heads": heads, "d_kv": width // heads}, True)
        self._own = own

    def floats(self, sources: list[str], shape: list[int], form: str = "float") -> str:
        """Tensors by their whole names, which need not end in "weight"."""
        (name,) = self.weight([], form, ("float32", shape))
        self.recipe[-1]["sources"] = sources
        return name

    def dense(self, x: str, sources: list[str], inputs: int, outputs: int) -> str:
        bias = self.floats([f"{source}.bias" for source in sources], [outputs])
        return self.op("Add", self.linear(x, sources, inputs, outputs), bias)

    def sum_and_norm(self, x: str, y: str, source: str) -> str:
        gain, bias = (self.floats([f"{source}.LayerNorm.{part}"], [self.width]) for part in ("weight", "bias"))
        return self.op("LayerNormalization", self.op("Add", x, y), gain, bias, epsilon=self.config["layer_norm_eps"])

    def layer(self, x: str, name: str) -> str:
        width, size = self.width, self.config["intermediate_size"]
        sources = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        parts = self.split(self.dense(x, sources, width, 3 * width), 3)
        mixed = self.op("com.microsoft:MultiHeadAttention", *parts, num_heads=self.heads)
        output = f"{name}.attention.output"
        x = self.sum_and_norm(x, self.dense(mixed, [f"{output}.dense"], width, width), output)
        hidden = self.op("Gelu", self.dense(x, [f"{name}.intermediate.dense"], width, size))
        return self.sum_and_norm(x, self.dense(hidden, [f"{name}.output.dense"], size, width), f"{name}.output")

    def encoder(self) -> str:
        """The mix of the layers' states, [piece, width]."""
        config, width = self.config, self.width
        x = self.input("embedded", FLOAT, [1, "pieces", width])
        places = self.floats(["embeddings.position_embeddings.weight"], [config["max_position_embeddings"], width])
        kinds = self.floats(["embeddings.token_type_embeddings.weight"], [config["type_vocab_size"], width])
        x = self.op("Add", x, self.op("Gather", kinds, self.constant(0)))
        x = self.sum_and_norm(x, self.op("Gather", places, self.input("positions", INT64, ["pieces"])), "embeddings")
        mix = self.own("mix")
        shares: list[str] = []
        for n in range(config["num_hidden_layers"]):
            x = self.layer(x, f"encoder.layer.{n}")
            if (n + 1) % MIX_STEP == 0:
                shares.append(self.op("Mul", x, self.op("Gather", mix, self.constant(len(shares)))))
        return self.op("Squeeze", self.op("Sum", *shares), self.constant([0]))

    def own(self, name: str) -> str:
        return self.floats([f"heads.{name}"], self._own[f"heads.{name}"])

    def head(self, x: str, name: str) -> str:
        matrix = self.floats([f"heads.{name}.weight"], self._own[f"heads.{name}.weight"][::-1], "transposed")
        return self.op("Add", self.op("MatMul", x, matrix), self.own(f"{name}.bias"))

    def scores(self) -> None:
        """Each word's classes, the score of each word as its head, and the relations that it would have to each."""
        ends = self.op("Gather", self.encoder(), self.input("ends", INT64, ["words", 2]))
        spellings = self.op("Gather", self.own("spelling.weight"), self.input("spellings", INT64, ["words", "kinds"]))
        joined = self.op("Concat", self.op("Flatten", ends), self.op("Flatten", spellings), axis=1)
        word = self.op("Relu", self.head(joined, "word"))
        self.head(word, "classes")
        self.output("classes")

        arcs = self.op("MatMul", self.head(word, "child"), self.op("Transpose", self.head(word, "parent")))
        offsets = self.input("offsets", INT64, ["words", "words"])
        offsets = self.op("Clip", offsets, self.constant(-REACH), self.constant(REACH))
        near = self.op(
            "GatherElements", self.head(word, "offset"), self.op("Add", offsets, self.constant(REACH)), axis=1
        )
        self.op("Add", self.op("Mul", arcs, self.constant(ARC_WIDTH**-0.5, "float32")), near)
        self.output("arcs")

        below = self.op("Unsqueeze", self.head(word, "below"), self.constant([1]))
        self.head(self.op("Relu", self.op("Add", below, self.head(word, "above"))), "relation")
        self.output("relations")


def write_graph(base: Path, folder: Path) -> None:
    config = json.loads((base / "config.json").read_text(encoding="utf-8"))
    graph = ParserGraph(config, {name: list(t.shape) for name, t in load_file(folder / "adapter.safetensors").items()})
    graph.scores()
    graph.save(folder)
    recipe = {"alphabet": ALPHABET, "weights": {graph.name: graph.recipe}}
    (folder / "recipe.json").write_text(json.dumps(recipe) + "\n", encoding="utf-8")
