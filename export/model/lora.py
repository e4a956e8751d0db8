"""A T5 with low-rank updates on every linear layer, and embeddings for the new tokens."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoConfig, AutoModelForSeq2SeqLM, T5ForConditionalGeneration

from reader.rewrite.levels import MOST_SENTENCES
from reader.rewrite.prompt import LOWEST_RATIOS, NEW_TOKENS, RATIO_VALUES

RANK = 16
SCALE = 2.0


class LowRank(nn.Module):
    def __init__(self, base: nn.Linear, dtype: torch.dtype, rank: int = RANK) -> None:
        super().__init__()
        self.bias = None if base.bias is None else base.bias.data.to(dtype)
        self.weight = nn.Parameter(base.weight.data.to(dtype), requires_grad=False)
        self.down = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(rank, base.in_features), a=5**0.5))
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2).to(self.weight.dtype)
        update = nn.functional.linear(rows @ self.down.T.to(rows.dtype), (SCALE * self.up).to(rows.dtype), self.bias)
        return torch.addmm(update, rows, self.weight.T).unflatten(0, x.shape[:-1])


def add_updates(network: nn.Module, dtype: torch.dtype, rank: int = RANK) -> None:
    for module in list(network.modules()):
        for name, child in list(module.named_children()):
            if isinstance(child, nn.Linear):
                setattr(module, name, LowRank(child, dtype, rank))


def updates(network: nn.Module) -> dict[str, Tensor]:
    """The low-rank updates, under the names that `MergedWeights` looks for."""
    tensors: dict[str, Tensor] = {}
    for name, module in network.named_modules():
        if isinstance(module, LowRank):
            tensors |= {f"{name}.weight.down": module.down, f"{name}.weight.up": SCALE * module.up}
    return tensors


def save_halves(tensors: dict[str, Tensor], path: Path) -> None:
    save_file({name: tensor.detach().half().contiguous() for name, tensor in tensors.items()}, path)


class NewTokens(nn.Module):
    """A control's tokens lie on one line, so that each value learns from its neighbours."""

    spread: Tensor
    start: Tensor

    def __init__(self, table: nn.Embedding, seeds: list[int]) -> None:
        super().__init__()
        self.table = table
        sizes = [RATIO_VALUES] * len(LOWEST_RATIOS) + [MOST_SENTENCES, 1, 1, 1]
        lines = [torch.stack([torch.ones(size), torch.linspace(-2, 2, size) * (size > 1)], 1) for size in sizes]
        # Most rewrites have few sentences, and one more or less matters most there.
        lines[len(LOWEST_RATIOS)][:, 1] = 2 * torch.arange(1, MOST_SENTENCES + 1).log() - 1.4
        self.register_buffer("spread", torch.block_diag(*lines))
        points = table.weight[seeds]
        self.register_buffer("start", torch.stack([points, 0.5 * points.roll(7, 1)], 1).flatten(0, 1))
        self.shift = nn.Parameter(torch.zeros_like(self.start))
        self.gain = 3 * float(points.std())

    def rows(self) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return self.spread @ (self.start + self.gain * self.shift)

    def forward(self, ids: Tensor) -> Tensor:
        new = ids - (self.table.num_embeddings - NEW_TOKENS)
        return torch.where((new >= 0)[..., None], self.rows()[new.clamp(min=0)], self.table(ids))


def adapt(base: Path, dtype: torch.dtype) -> T5ForConditionalGeneration:
    # The same GELU as T5's own, in one quick kernel.
    activation = "gelu_pytorch_tanh" if AutoConfig.from_pretrained(base).is_gated_act else "relu"
    model = AutoModelForSeq2SeqLM.from_pretrained(base, dropout_rate=0.0, dense_act_fn=activation)
    model.requires_grad_(False)
    add_updates(model.encoder, dtype)
    add_updates(model.decoder, dtype)
    model.lm_head.weight = nn.Parameter(model.lm_head.weight.data.to(dtype), requires_grad=False)
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    seeds = [
        tokenizer.encode(word).ids[0]
        for word in ["length", "words", "copy", "simple", "depth", "sentences", "[", "or", ")"]
    ]
    model.encoder.embed_tokens = NewTokens(model.shared, seeds)
    return model


def save_adapter(model: T5ForConditionalGeneration, path: Path) -> None:
    save_halves({"shared.weight.last_rows": model.encoder.embed_tokens.rows(), **updates(model)}, path)
