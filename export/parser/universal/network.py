"""The multilingual parser as it is trained: a BERT with low-rank updates, and a few small layers on top."""

from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import BertModel

from export.model.lora import add_updates, save_halves, updates
from reader.language.pieces import SPELLING_BUCKETS, spelling

RANK = 40
SPELLING_WIDTH = 16
WIDTH = 512
ARC_WIDTH = 192
REACH = 12
MIX_STEP = 3


class Heads(nn.Module):
    """`graph.py` writes the same sums as ONNX."""

    def __init__(self, inputs: int, classes: int, relations: int) -> None:
        super().__init__()
        self.spelling = nn.Embedding(SPELLING_BUCKETS, SPELLING_WIDTH)
        nn.init.normal_(self.spelling.weight, std=0.02)
        self.drop = nn.Dropout(0.25)
        self.word = nn.Linear(2 * inputs + SPELLING_WIDTH * len(spelling("a")), WIDTH)
        self.classes = nn.Linear(WIDTH, classes)
        self.child, self.parent = nn.Linear(WIDTH, ARC_WIDTH), nn.Linear(WIDTH, ARC_WIDTH)
        self.offset = nn.Linear(WIDTH, 2 * REACH + 1)
        self.below, self.above = nn.Linear(WIDTH, ARC_WIDTH), nn.Linear(WIDTH, ARC_WIDTH)
        self.relation = nn.Linear(ARC_WIDTH, relations)

    def forward(self, ends: Tensor, spellings: Tensor, heads: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        joined = torch.cat([ends, self.spelling(spellings).flatten(2)], -1)
        word = self.drop(self.word(self.drop(joined)).relu())
        places = torch.arange(word.shape[1])
        offsets = (places - places[:, None]).clamp(-REACH, REACH) + REACH
        arcs = self.child(word) @ self.parent(word).transpose(1, 2) * ARC_WIDTH**-0.5
        arcs = arcs + self.offset(word).gather(2, offsets.expand(len(word), -1, -1))
        above = self.above(word)[torch.arange(len(word))[:, None], heads]
        return self.classes(word), arcs, self.relation((self.below(word) + above).relu())


class Network(nn.Module):
    def __init__(self, base: Path, classes: int, relations: int) -> None:
        super().__init__()
        # On a CPU, dropout and the fused attention's backward pass are slow.
        quick = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0, "attn_implementation": "eager"}
        self.bert = BertModel.from_pretrained(base, add_pooling_layer=False, **quick).requires_grad_(False)
        add_updates(self.bert, torch.bfloat16, RANK)
        self.heads = Heads(self.bert.config.hidden_size, classes, relations)
        # The base was tuned for the meaning of whole sentences, and its lower layers know more about form.
        self.mix = nn.Parameter(torch.ones(self.bert.config.num_hidden_layers // MIX_STEP))

    def forward(self, ids: Tensor, ends: Tensor, spellings: Tensor, heads: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        layers = self.bert(ids.clamp(min=0), ids >= 0, output_hidden_states=True).hidden_states[MIX_STEP::MIX_STEP]
        state = torch.stack([share * layer for share, layer in zip(self.mix, layers, strict=True)]).sum(0)
        return self.heads(state[torch.arange(len(ids))[:, None, None], ends].flatten(2), spellings, heads)

    def save(self, path: Path) -> None:
        own = {f"heads.{name}": tensor for name, tensor in self.heads.state_dict().items()}
        save_halves({**updates(self.bert), **own, "heads.mix": self.mix}, path)
