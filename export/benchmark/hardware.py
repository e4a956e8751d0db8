"""How near the decoder comes to the memory's bandwidth, and the encoder to the processor's int8 arithmetic."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from export.benchmark.measuring import heading, milliseconds, row
from export.benchmark.peers import THREADS
from export.model.merged import base_folder
from reader.model.batch import Batch, Feed
from reader.parts import model_part
from reader.simplifier import Simplifier

PROMPT_TOKENS, WRITTEN_TOKENS = 55, 20
SIDE = 2048


def _seconds(work: Callable[[], object]) -> float:
    return min(milliseconds(lambda: [work() for _ in range(5)]) for _ in range(8)) / 5000


def _bytes_a_second() -> float:
    """Every thread reads its own array, far larger than the caches."""
    arrays = [np.ones(1 << 25, np.int64) for _ in range(THREADS)]
    with ThreadPoolExecutor(THREADS) as pool:
        return sum(array.nbytes for array in arrays) / _seconds(lambda: list(pool.map(np.max, arrays)))


def _operations_a_second() -> float:
    """One large square product, in ONNX Runtime's own int8 kernel."""
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["a", "b"], ["c"])],
        "product",
        [helper.make_tensor_value_info("a", TensorProto.UINT8, [SIDE, SIDE])],
        [helper.make_tensor_value_info("c", TensorProto.INT32, None)],
        [numpy_helper.from_array(np.ones((SIDE, SIDE), np.int8), "b")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
    session, rows = onnxruntime.InferenceSession(model.SerializeToString()), np.ones((SIDE, SIDE), np.uint8)
    return 2 * SIDE**3 / _seconds(lambda: session.run(None, {"a": rows}))


def run(product: Simplifier, items: int) -> None:
    network, prompt = product.proposer.network, list(range(2, 2 + PROMPT_TOKENS))
    config = json.loads((base_folder() / "config.json").read_text(encoding="utf-8"))
    inner = config["num_heads"] * config["d_kv"]
    weights = config["d_model"] * (
        config["num_layers"] * (4 * inner + 3 * config["d_ff"]) + config["num_decoder_layers"] * 2 * inner
    )
    heading("Work", "ms", "Rate", "This machine's best", "Share")

    batch, memory, bandwidth = Batch(network, 1, PROMPT_TOKENS, 0, 0), network.encode(prompt), _bytes_a_second()
    batch.seat(0, memory, np.arange(0))
    read = (model_part().folder() / "decoder.bin").stat().st_size + memory.nbytes * (1 + WRITTEN_TOKENS / PROMPT_TOKENS)
    for rows in (2, 8):
        places = np.arange(WRITTEN_TOKENS + rows)
        feed = Feed(prompt[:rows], WRITTEN_TOKENS, places[WRITTEN_TOKENS:, None] - places)
        seconds = _seconds(partial(batch.step, {0: feed}))
        rates = (f"{rate / 1e9:.0f} GB/s" for rate in (read / seconds, bandwidth))
        row(f"A decoder step of {rows} tokens", f"{1000 * seconds:.1f}", *rates, f"{read / seconds / bandwidth:.0%}")

    seconds, best = _seconds(partial(network.encode, prompt)), _operations_a_second()
    ours = 2 * weights * PROMPT_TOKENS / seconds
    rates = (f"{rate / 1e9:,.0f} GOP/s" for rate in (ours, best))
    row(f"Encoding {PROMPT_TOKENS} tokens", f"{1000 * seconds:.1f}", *rates, f"{ours / best:.0%}")
