"""Phrase-based translation from hard to easy, after Specia."""

from collections.abc import Callable

from reader.errors import InputError
from reader.language.ngrams import TOKEN
from reader.methods.phrases.decoding import Decoder, Edit, read_decoder
from reader.paths import ASSETS
from reader.rewrite.proposer import Candidate, Proposer, Request
from reader.rewrite.rewriter import Rewriter


def _takes_a_hint(request: Request) -> Callable[[Edit], bool]:
    """Whether an edit puts one of the lexicon's substitutes in place of its hard word."""
    tokens = request.sentence.tokens
    swaps = [
        (tokens[word.first].start, tokens[word.last].end, f" {' '.join(TOKEN.findall(hint.lower()))} ")
        for word in request.hinted()
        for hint in word.hints
    ]
    return lambda edit: any(
        edit.start <= start and end <= edit.end and hint in f" {' '.join(edit.entry.easy)} "
        for start, end, hint in swaps
    )


class PhraseProposer:
    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder

    def _texts(self, request: Request) -> list[str]:
        source, hinted = request.sentence.text, _takes_a_hint(request)

        def hinted_or_split(edit: Edit) -> bool:
            return hinted(edit) or ("." in edit.entry.easy[:-1] and request.most_sentences > 1)

        if not request.checked:
            return [self._decoder.translate(source)[0].text]
        # The table knows no senses, and the checks pass a substitute of any sense. The hints are those that fit.
        return [self._decoder.translate(source, allowed)[0].text for allowed in (hinted_or_split, hinted)]

    def propose(self, requests: list[Request], decoding: str, pause: Callable[[], None]) -> list[list[Candidate]]:
        answers = []
        for request in requests:
            pause()
            answers.append([Candidate(text) for text in dict.fromkeys(self._texts(request))])
        return answers


def proposer(rewriter: Rewriter) -> Proposer:
    folder = ASSETS / rewriter.language.code
    if not (folder / "phrases.tsv").exists():
        raise InputError(f"There is no phrase table for {rewriter.language.grammar.name}. Choose another method.")
    return PhraseProposer(read_decoder(folder))
