"""The control-token T5 of Seidl and Vandeghinste: the user's own for a language, or else ours."""

import os
from contextlib import suppress
from pathlib import Path

from reader.errors import InputError, PackError
from reader.model.decoding import decode
from reader.model.guessing import Habits
from reader.model.network import CPU, END, GPU
from reader.model.pack import open_part
from reader.model.provider import gpu_loads
from reader.model.searches import Greedy, Job
from reader.parts import model_part
from reader.paths import ASSETS
from reader.rewrite.proposer import Proposer
from reader.rewrite.rewriter import Rewriter
from reader.rewrite.steered import STEERING, SteeredProposer
from reader.rewrite.t5 import HABITS, T5Proposer

# Names a folder that holds one exported model for each language's code.
OWN_MODELS = "PLAINREAD_MODELS"


def _own(rewriter: Rewriter, folder: Path) -> Proposer:
    kind = SteeredProposer if (folder / STEERING).exists() else T5Proposer
    try:
        return kind(rewriter.language, folder, rewriter.threads)
    except Exception as error:  # ONNX Runtime's and the tokenizer's errors have no narrower class.
        raise PackError(f"The model in {folder} cannot be opened ({error}). Export it again.") from error


def _ours(rewriter: Rewriter, graphs: str, provider: str) -> T5Proposer:
    folder = open_part(model_part(rewriter.language.code, graphs), rewriter.progress)
    return T5Proposer(rewriter.language, folder, rewriter.threads, provider)


def _on_the_gpu(rewriter: Rewriter) -> T5Proposer | None:
    """The int8 operators are for the CPU, so a GPU gets the float graphs. It must get through a step of them."""
    # A card may be too small, and ONNX Runtime's errors have no narrower class.
    with suppress(Exception):
        if gpu_loads() and (found := _ours(rewriter, "float", GPU)).network.provider == GPU:
            decode(found.network, [Greedy(Job([END, END], found.network.shared[:1], limit=1))])
            return found
    return None


def proposer(rewriter: Rewriter) -> Proposer:
    code = rewriter.language.code
    if (own := os.environ.get(OWN_MODELS)) and Path(own, code).is_dir():
        return _own(rewriter, Path(own, code))
    if not (assets := ASSETS / code / "model").is_dir():
        raise InputError(
            f"There is no T5 model for the language {code}. Choose another method, or train one "
            f"(docs/training.md), put it in a folder named {code}, and set {OWN_MODELS} to the folder above that."
        )
    ours = _on_the_gpu(rewriter) or _ours(rewriter, "int8", CPU)
    if (habits := assets / HABITS).exists():
        ours.habits = Habits.read(habits)
    return ours
