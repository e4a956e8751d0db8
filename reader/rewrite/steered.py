"""A T5 that learned from a plain parallel corpus. As in Seidl and Vandeghinste, it has fixed ratios and no hints."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from reader.language.language import Language
from reader.rewrite.levels import Controls, controls_for
from reader.rewrite.proposer import Request
from reader.rewrite.sentence import HardWord
from reader.rewrite.t5 import T5Proposer

STEERING = "steering.json"
RATIOS = Controls._fields[:-1]


@dataclass
class Steering:
    ratios: dict[str, float]
    tokens: list[int]  # Those that the corpus's rewrites most often bring in. The decoder may write them.

    def save(self, folder: Path) -> None:
        (folder / STEERING).write_text(json.dumps(asdict(self)) + "\n", encoding="utf-8")


class SteeredProposer(T5Proposer):
    def __init__(self, language: Language, folder: Path, threads: int = 0) -> None:
        super().__init__(language, folder, threads)
        self.steering = Steering(**json.loads((folder / STEERING).read_text(encoding="utf-8")))
        self._share(set(self.steering.tokens))

    def prompt(self, request: Request) -> tuple[list[int], list[HardWord]]:
        sentences = controls_for(self._language, request.sentence, request.level, [], request.most_sentences).sentences
        controls = Controls(**self.steering.ratios, sentences=sentences)
        return self.prompter.prompt(request.sentence, [], controls), []
