"""The control-token T5, as a proposer."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from reader.checks.edits import open_persons
from reader.checks.units import phrase_units
from reader.language.language import Language
from reader.language.parser import TOKEN
from reader.model.decoding import END, Job, Output, beam, greedy
from reader.model.network import Ints, Network
from reader.rewrite.levels import controls_for, with_hints
from reader.rewrite.prompt import Prompter
from reader.rewrite.proposer import Candidate, Request
from reader.rewrite.sentence import HardWord, Sentence

_PUNCTUATION = 'a. a, a: a; a\'s a\' a-a a) (a ." ," "A .” ,” “A'


class T5Proposer:
    def __init__(self, language: Language, folder: Path, threads: int = 0) -> None:
        self._language = language
        self.network = Network(folder, threads)
        self.prompter = Prompter(folder / "tokenizer.json", len(self.network.head))
        self.survives = self.prompter.survives
        grammar = language.grammar
        common = (grammar.glue | grammar.light | grammar.common).difference(*grammar.persons)
        self._common = {END, *self.prompter.tokens(_PUNCTUATION)}.union(*map(self._spellings, common))

    def _spellings(self, word: str) -> set[int]:
        forms = {word, *self._language.index.word(word).forms}
        return {t for form in forms for case in (form, form.capitalize()) for t in self.prompter.word_tokens(case)}

    def _licensed_grammar(self, sentence: Sentence, hinted: list[HardWord]) -> set[str]:
        """Persons and words of force are open only to a sentence that has them already."""
        grammar = self._language.grammar
        units = sentence.units + [
            u for word in hinted for hint in word.hints for u in phrase_units(self._language, hint)
        ]
        words = {word for unit in units for word in grammar.plain_marks.get(unit.name, "").split()}
        words.update(grammar.implied.get(token.lower, "").lstrip("#") for token in sentence.tokens)
        if sentence.tokens[0].lower in grammar.hidden_conditions:
            words.add("if")
        return words.union(*open_persons(grammar, sentence.tokens))

    def _vocabulary(self, sentence: Sentence, hinted: list[HardWord]) -> Ints:
        """The decoder may write the source's words, the hints, their inflections, and words of grammar."""
        words = {token.lower for token in sentence.tokens}
        words.update(part for word in hinted for hint in word.hints for part in TOKEN.findall(hint))
        words.update(self._licensed_grammar(sentence, hinted))
        tokens = self._common.union(self.prompter.tokens(sentence.text), *map(self._spellings, words))
        tokens.update(t for word in hinted for hint in word.hints for t in self.prompter.word_tokens(hint))
        tokens.update(t for token in sentence.tokens for t in self.prompter.word_tokens(token.text))
        return np.array(sorted(tokens - {self.prompter.unknown}))

    def prompt(self, request: Request) -> tuple[list[int], list[HardWord]]:
        hinted = request.hinted()
        controls = controls_for(self._language, request.sentence, request.level, hinted, request.most_sentences)
        return self.prompter.prompt(request.sentence, hinted, controls), hinted

    def job(self, request: Request) -> Job:
        prompt, hinted = self.prompt(request)
        sentence = request.sentence
        drafts = [request.refused, with_hints(sentence, hinted), sentence.text, with_hints(sentence, hinted, 1)]
        guesses = [[*self.prompter.tokens(draft), END] for draft in dict.fromkeys(drafts) if draft]
        limit = 2 * len(guesses[-1]) + 16
        return Job(self.network.encode(prompt), self._vocabulary(sentence, hinted), limit, guesses)

    def _candidate(self, output: Output) -> Candidate:
        tokens = output.tokens[:-1]
        return Candidate(
            self.prompter.text(tokens), tuple(zip(self.prompter.ends(tokens), output.log_probabilities, strict=False))
        )

    def propose(self, requests: list[Request], decoding: str, pause: Callable[[], None]) -> list[list[Candidate]]:
        jobs = []
        for request in requests:
            pause()
            jobs.append(self.job(request))
        if decoding == "beam":
            outputs = [beam(self.network, job, pause) for job in jobs]
        else:
            outputs = [[output] for output in greedy(self.network, jobs, pause)]
        return [[self._candidate(output) for output in group if output.finished] for group in outputs]
