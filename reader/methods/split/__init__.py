"""Split and prune, after Klerke and Søgaard: no parallel text, only a parser and a language's `splitting.toml`."""

from collections.abc import Callable
from functools import cached_property

from reader.language.language import Language
from reader.language.splitting import splitting_for
from reader.language.tree import Tree
from reader.methods.split.loss import Loss
from reader.methods.split.pruning import deletable, is_filler, samples, without
from reader.methods.split.splitter import FEWEST_WORDS, Splitter
from reader.paths import ASSETS
from reader.rewrite.proposer import Candidate, Proposer, Request
from reader.rewrite.rewriter import Rewriter


class SplitProposer:
    def __init__(self, language: Language) -> None:
        self._language, self._rules = language, splitting_for(language.code)
        self._splitter = Splitter(
            self._rules, lambda text: language.parser.parse(text), lambda word: language.index.word(word).zipf
        )

    @cached_property
    def _loss(self) -> Loss:
        return Loss(ASSETS / self._language.code)

    def _pruned(self, tree: Tree, checked: bool) -> str:
        """The sample with the least loss. The checks refuse the loss of any word but filler, so no other is tried."""
        filler = self._language.grammar.filler
        drawn = list(
            samples(
                tree, [gone for gone in deletable(self._rules, tree) if not checked or is_filler(tree, gone, filler)]
            )
        )
        if not drawn:
            return tree.text
        source, scored = self._loss.measures(tree.text), []
        for gone in drawn:
            text, parts = without(tree, gone), [word.part for at, word in enumerate(tree.words) if at not in gone]
            if len(text.split()) >= FEWEST_WORDS and (loss := self._loss(source, text, parts)) is not None:
                scored.append((loss, text))
        return min(scored, default=(0, tree.text))[1]

    def _candidates(self, request: Request) -> list[Candidate]:
        sentence = request.sentence
        if request.refused or not sentence.tokens:
            # The gentler rewrites were all in the first answer.
            return []
        tree = Tree(sentence.text, sentence.tokens, self._rules.labels)
        splits = self._splitter.splits(tree, request.level.sentence_words, request.most_sentences)
        pruned = " ".join(self._pruned(piece, request.checked) for piece in (splits[0] if splits else [tree]))
        texts = [pruned, *(" ".join(piece.text for piece in pieces) for pieces in splits)]
        return [Candidate(text) for text in dict.fromkeys(texts)]

    def propose(self, requests: list[Request], decoding: str, pause: Callable[[], None]) -> list[list[Candidate]]:
        answers = []
        for request in requests:
            pause()
            answers.append(self._candidates(request))
        return answers


def proposer(rewriter: Rewriter) -> Proposer:
    return SplitProposer(rewriter.language)
