"""Train one tagger and parser on several treebanks."""

import json
import random
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from export.parser.universal.network import Network
from export.parser.universal.treebank import Tree
from reader.language.pieces import Pieces, spelling

BATCH_PIECES = 480
MASK = 250_001
MASKED_SHARE = 0.12
UNSTOPPED_SHARE = 0.08
LEARNING_RATE = 1.5e-3
NONE = -100


class Labels:
    """A word's tag and each of its features is a choice from one group. "" is the lack of that feature."""

    def __init__(self, trees: list[Tree]) -> None:
        words = [word for tree in trees for word in tree]
        features = sorted({feature for word in words for feature in word.features})
        names = sorted({feature.partition("=")[0] for feature in features})
        self.relations = sorted({word.relation for word in words})
        self.groups = [sorted({word.tag for word in words})]
        self.groups += [["", *(f for f in features if f.startswith(f"{name}="))] for name in names]

    def answers(self, tree: Tree) -> Tensor:
        rows = []
        for word in tree:
            own = {word.tag, *word.features}
            choices = [next((n for n, label in enumerate(group) if label in own), 0) for group in self.groups]
            rows.append([word.head, self.relations.index(word.relation), *choices])
        return torch.tensor(rows)


def _example(tree: Tree, pieces: Pieces, labels: Labels) -> list[Tensor]:
    ids, ends = pieces.encode([word.text for word in tree])
    spellings = [spelling(word.text) for word in tree]
    return [torch.tensor(ids), torch.tensor(ends), torch.tensor(spellings), labels.answers(tree)]


def _unstopped(tree: Tree) -> Tree:
    """Headings and list items have no full stop."""
    return tree[:-1] if tree[-1].text == "." and all(word.head != len(tree) - 1 for word in tree) else tree


def _batches(examples: list[list[Tensor]]) -> list[list[list[Tensor]]]:
    batches: list[list[list[Tensor]]] = [[]]
    for example in sorted(examples, key=lambda example: len(example[0]) + random.uniform(0, 3)):
        if batches[-1] and (len(batches[-1]) + 1) * len(example[0]) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(example)
    return random.sample(batches, len(batches))


def _step(network: Network, batch: list[list[Tensor]], labels: Labels) -> tuple[Tensor, Tensor]:
    """The loss, and for each word whether its tag, its head and its relation were right."""
    ids, ends, spellings, gold = (
        pad_sequence(list(column), True, padding)
        for column, padding in zip(zip(*batch, strict=True), (-1, 0, 0, NONE), strict=True)
    )
    if network.training:
        ids = ids.masked_fill((torch.rand(ids.shape) < MASKED_SHARE) & (ids > 3), MASK)
    real = gold[..., 0] != NONE
    with torch.autocast("cpu", torch.bfloat16):
        classes, arcs, relations = network(ids, ends, spellings, gold[..., 0].clamp(min=0))
    arcs = arcs.float().masked_fill(~real[:, None], -1e4)
    scores = [arcs[real], relations[real].float(), *classes[real].float().split(list(map(len, labels.groups)), -1)]
    answers = gold[real].T
    losses = torch.stack([cross_entropy(score, answer) for score, answer in zip(scores, answers, strict=True)])
    right = torch.stack([scores[kind].argmax(-1) == answers[kind] for kind in (2, 0, 1)], 1)
    return losses.sum(), right


def train(base: Path, trees: list[Tree], held_out: list[Tree], folder: Path, epochs: int) -> None:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    labels, pieces = Labels(trees + held_out), Pieces(base / "sentencepiece.bpe.model")
    (folder / "labels.json").write_text(json.dumps(vars(labels)) + "\n", encoding="utf-8")
    forms = [[_example(form, pieces, labels) for form in (tree, _unstopped(tree))] for tree in trees]
    plan = [_batches([pair[random.random() < UNSTOPPED_SHARE] for pair in forms]) for _ in range(epochs)]
    checks = _batches([_example(tree, pieces, labels) for tree in held_out])
    network = Network(base, sum(map(len, labels.groups)), len(labels.relations))
    learned = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(learned, LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    steps = sum(map(len, plan))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 150, 1 - step / steps))
    for epoch, batches in enumerate(plan, 1):
        network.train()
        for batch in batches:
            _step(network, batch, labels)[0].backward()
            nn.utils.clip_grad_norm_(learned, 2.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        network.eval()
        with torch.no_grad():
            tags, heads, relations = torch.cat([_step(network, b, labels)[1] for b in checks]).float().mean(0)
        print(f"epoch {epoch}, held out: tags {tags:.1%}, heads {heads:.1%}, relations {relations:.1%}", flush=True)
        network.save(folder / "adapter.safetensors")
