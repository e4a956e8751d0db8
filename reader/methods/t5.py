"""The control-token T5 of Seidl and Vandeghinste: the user's own for a language, or else ours."""

import os
from pathlib import Path

from reader.errors import InputError, PackError
from reader.model.pack import open_part
from reader.parts import model_part
from reader.paths import ASSETS
from reader.rewrite.proposer import Proposer
from reader.rewrite.rewriter import Rewriter
from reader.rewrite.steered import STEERING, SteeredProposer
from reader.rewrite.t5 import T5Proposer

# Names a folder that holds one exported model for each language's code.
OWN_MODELS = "PLAINREAD_MODELS"


def _own(rewriter: Rewriter, folder: Path) -> Proposer:
    kind = SteeredProposer if (folder / STEERING).exists() else T5Proposer
    try:
        return kind(rewriter.language, folder, rewriter.threads)
    except Exception as error:  # ONNX Runtime's and the tokenizer's errors have no narrower class.
        raise PackError(f"The model in {folder} cannot be opened ({error}). Export it again.") from error


def proposer(rewriter: Rewriter) -> Proposer:
    code = rewriter.language.code
    if (own := os.environ.get(OWN_MODELS)) and Path(own, code).is_dir():
        return _own(rewriter, Path(own, code))
    if not (ASSETS / code / "model").is_dir():
        raise InputError(
            f"There is no T5 model for the language {code}. Choose another method, or train one "
            f"(docs/training.md), put it in a folder named {code}, and set {OWN_MODELS} to the folder above that."
        )
    return T5Proposer(rewriter.language, open_part(model_part(code), rewriter.progress), rewriter.threads)
