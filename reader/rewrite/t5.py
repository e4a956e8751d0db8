"""The control-token T5, as a proposer."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from reader.checks.edits import open_persons
from reader.checks.units import phrase_units
from reader.language.language import Language
from reader.language.parser import TOKEN
from reader.model.decoding import decode
from reader.model.guessing import Habits
from reader.model.network import CPU, END, Ints, Network
from reader.model.searches import Beam, Greedy, Job, Output, Search, sampled
from reader.rewrite.levels import controls_for, with_hints
from reader.rewrite.prompt import Prompter
from reader.rewrite.proposer import Candidate, Request
from reader.rewrite.sentence import HardWord, Sentence

# Sampling adds this many candidates to the greedy one.
SAMPLES = 3
HABITS = "habits.json"
_PUNCTUATION = 'a. a, a: a; a\'s a\' a-a a) (a ." ," "A .” ,” “A'


class T5Proposer:
    def __init__(self, language: Language, folder: Path, threads: int = 0, provider: str = CPU) -> None:
        self._language = language
        self.network = Network(folder, threads, provider)
        self.habits = Habits()
        self.prompter = Prompter(folder / "tokenizer.json", len(self.network.head))
        self.survives = self.prompter.survives
        grammar = language.grammar
        common = (grammar.glue | grammar.light | grammar.common).difference(*grammar.persons)
        self._common: set[int] = set()
        self._share({END, *self.prompter.tokens(_PUNCTUATION)}.union(*map(self._spellings, common)))

    def _share(self, tokens: set[int]) -> None:
        """Open these tokens to every sentence."""
        self._common |= tokens - {self.prompter.unknown}
        self.network.share(np.array(sorted(self._common)))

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
        tokens = set(self.prompter.tokens(sentence.text)).union(*map(self._spellings, words))
        tokens.update(t for word in hinted for hint in word.hints for t in self.prompter.word_tokens(hint))
        tokens.update(t for token in sentence.tokens for t in self.prompter.word_tokens(token.text))
        return np.array(sorted(tokens - self._common - {self.prompter.unknown}), np.int64)

    def prompt(self, request: Request) -> tuple[list[int], list[HardWord]]:
        hinted = request.hinted()
        controls = controls_for(self._language, request.sentence, request.level, hinted, request.most_sentences)
        return self.prompter.prompt(request.sentence, hinted, controls), hinted

    def job(self, request: Request) -> Job:
        prompt, hinted = self.prompt(request)
        sentence = request.sentence
        drafts = [request.refused, with_hints(sentence, hinted), sentence.text, with_hints(sentence, hinted, 1)]
        spelled = [[*self.prompter.tokens(draft), END] for draft in drafts if draft]
        limit, sentences = 2 * len(spelled[-1]) + 16, self.prompter.sentences(prompt)
        return Job(prompt, self._vocabulary(sentence, hinted), limit, spelled, sentences, self.habits)

    def _candidate(self, output: Output) -> Candidate:
        tokens = output.tokens[:-1]
        return Candidate(
            self.prompter.text(tokens), tuple(zip(self.prompter.ends(tokens), output.log_probabilities, strict=False))
        )

    def propose(self, requests: list[Request], decoding: str, pause: Callable[[], None]) -> list[list[Candidate]]:
        searches: list[list[Search]] = []
        for request in requests:
            pause()
            job = self.job(request)
            samples = [sampled(job, number) for number in range(SAMPLES if decoding == "sample" else 0)]
            searches.append([Beam(job) if decoding == "beam" else Greedy(job), *samples])
        decode(self.network, [search for group in searches for search in group], pause)
        outputs = [{tuple(out.tokens): out for search in group for out in search.outputs()} for group in searches]
        return [[self._candidate(output) for output in group.values() if output.finished] for group in outputs]
