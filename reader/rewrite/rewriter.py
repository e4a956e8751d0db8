"""One language's way from hard sentences to easy ones: shield, analyse, propose, check and choose."""

import re
from collections.abc import Callable
from importlib import import_module

from reader.errors import MethodUnavailable, PackError
from reader.language.language import open_language
from reader.llm import LlmServer
from reader.model.pack import Progress
from reader.paths import ASSETS, INSTALLED
from reader.results import Status
from reader.rewrite.choosing import choose_mixed
from reader.rewrite.levels import Level, hinted_words, read_levels
from reader.rewrite.proposer import Proposer
from reader.rewrite.sentence import Sentence, analyse
from reader.text.sentences import is_ended
from reader.text.shield import Shielded, shield

# Past these a sentence goes to the model a clause at a time, and a clause not at all.
LONG_SENTENCE_WORDS = 70
LONGEST_WORDS = 120
LONGEST_CHARACTERS = 1200
# A word below this hardness gets a hint if its sentence is rewritten, but is no reason to rewrite it.
REPLACEABLE_HARDNESS = 0.3
NO_SAFE_REWRITE = "We found no safe way to make this easier."
NOT_SET_UP = "This language is not set up yet. Go online, then try again."

Verdict = tuple[Status, str, str]  # The status, the text and the reason.


class Rewriter:
    """Not for two threads at once: `Simplifier` makes them take turns. `other` gives another language's rewriter."""

    def __init__(
        self,
        code: str,
        other: Callable[[str], "Rewriter"],
        progress: Progress | None,
        threads: int,
        llm: LlmServer | None = None,
    ) -> None:
        self.other, self.progress, self.threads, self.llm = other, progress, threads, llm
        self.language = open_language(code, progress)
        self.levels = read_levels(ASSETS / code / "levels.json")
        self._proposers: dict[str, Proposer] = {}

    def proposer(self, method: str | None = None) -> Proposer:
        """Without a method, the first of the language's own mix."""
        method = method or self.language.grammar.methods[0]
        if method not in self._proposers:
            self._proposers[method] = import_module(f"reader.methods.{method}").proposer(self)
        return self._proposers[method]

    def mix(self, method: str | None = None) -> list[Proposer]:
        """The methods of a mix such as "words+split", in the order that they work."""
        return [self.proposer(name) for name in (method.split("+") if method else self.language.grammar.methods)]

    def why_not_ready(self) -> str | None:
        """Loads the parser, and fetches it if this is its first use. Other languages work even if that fails."""
        try:
            self.language.load_parser()
        except PackError as error:
            # An installer's copy downloads nothing, so its part is damaged.
            return str(error) if INSTALLED else NOT_SET_UP
        return None

    def prepare(self, clause: str, *proposers: Proposer) -> tuple[Shielded, Sentence] | None:
        if len(clause) > LONGEST_CHARACTERS or len(clause.split()) > LONGEST_WORDS or not re.search(r"\w", clause):
            return None
        # Only a method with a tokenizer of its own can destroy a word.
        tests = [proposer.survives for proposer in proposers if hasattr(proposer, "survives")]
        shielded = shield(clause if is_ended(clause) else f"{clause}.", lambda word: all(test(word) for test in tests))
        return (shielded, analyse(self.language, shielded.text)) if shielded else None

    def _is_easy(self, text: str, sentence: Sentence, level: Level) -> bool:
        replaceable = hinted_words(sentence, max(level.hardness, REPLACEABLE_HARDNESS), level.trust)
        return not replaceable and self.language.grade(text) <= level.grade

    def rewrite(
        self, texts: list[str], level: Level, method: str | None, decoding: str, pause: Callable[[], None]
    ) -> list[Verdict]:
        """The verdict on each sentence. They are worked on together, and none affects another."""
        proposers = self.mix(method)
        clauses = [re.split(r"(;\s+)", text) if len(text.split()) > LONG_SENTENCE_WORDS else [text] for text in texts]
        easy_already: set[int] = set()
        work: list[tuple[int, int, Shielded, Sentence]] = []
        for number, parts in enumerate(clauses):
            for place in range(0, len(parts), 2):
                pause()
                if prepared := self.prepare(parts[place], *proposers):
                    if not self._is_easy(parts[place], prepared[1], level):
                        work.append((number, place, *prepared))
                    elif len(parts) == 1:
                        easy_already.add(number)
        try:
            chosen = choose_mixed(self.language, proposers, [job[3] for job in work], level, decoding, pause)
        except MethodUnavailable:
            return self.rewrite(texts, level, None, decoding, pause)
        for (number, place, shielded, _), easy in zip(work, chosen, strict=True):
            if easy is not None:
                clauses[number][place] = _fit(shielded.restore(" ".join(easy.split())), clauses[number][place])
        verdicts: list[Verdict] = []
        for number, (text, easy) in enumerate(zip(texts, map("".join, clauses), strict=True)):
            if number in easy_already:
                verdicts.append(("already_easy", text, ""))
            else:
                verdicts.append(("simplified", easy, "") if easy != text else ("kept", text, NO_SAFE_REWRITE))
        return verdicts


def _fit(easy: str, source: str) -> str:
    """Open and close as the source did: a list item or a clause is part of something longer."""
    if not is_ended(source):
        easy = easy.removesuffix(".")
    elif source[-1] in ":;" and easy.endswith("."):
        easy = easy[:-1] + source[-1]
    if source[0].islower() and easy[0].isupper() and easy.split()[0] not in source.split():
        easy = easy[0].lower() + easy[1:]
    return easy
