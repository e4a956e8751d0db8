"""The control-token T5 of Seidl and Vandeghinste."""

from reader.model.pack import open_part
from reader.parts import model_part
from reader.rewrite.proposer import Proposer
from reader.rewrite.rewriter import Rewriter
from reader.rewrite.t5 import T5Proposer


def proposer(rewriter: Rewriter) -> Proposer:
    folder = open_part(model_part(rewriter.language.code), rewriter.progress)
    return T5Proposer(rewriter.language, folder, rewriter.threads)
