"""Transfer, after Komleva and Anastasyev: drop the asides, translate to English, simplify, and translate back."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter

from reader.errors import InputError
from reader.methods.pivot.apertium import read_route, translate
from reader.methods.pivot.asides import without_asides
from reader.methods.pivot.carrying import carried
from reader.paths import ASSETS
from reader.rewrite.levels import Level
from reader.rewrite.proposer import Candidate, Proposer, Request
from reader.rewrite.rewriter import Rewriter


class PivotProposer:
    def __init__(self, rewriter: Rewriter, there: list[str], back: list[str]) -> None:
        self._there, self._back = there, back
        self._english = rewriter.other("en")
        self._level_names = {level: name for name, level in rewriter.levels.items()}

    def _rewrites(self, texts: list[str], level: Level, decoding: str, pause: Callable[[], None]) -> list[list[str]]:
        english = translate(self._there, texts)
        pause()
        verdicts = self._english.rewrite(english, self._english.levels[self._level_names[level]], None, decoding, pause)
        # A trip that simplified nothing could only do harm.
        changed = {at: easy for at, (status, easy, _) in enumerate(verdicts) if status == "simplified"}
        home = translate(self._back, [text for at, easy in changed.items() for text in (english[at], easy)])
        rewrites = [[text] for text in texts]
        for at, plain, easy in zip(changed, home[::2], home[1::2], strict=True):
            rewrites[at] = [easy, *carried(texts[at], plain, easy)] if self._back else [easy]
        return rewrites

    def propose(self, requests: list[Request], decoding: str, pause: Callable[[], None]) -> list[list[Candidate]]:
        answers = []
        for level, group in groupby(requests, attrgetter("level")):
            # The checks seldom let an aside go, so the whole sentence makes the trip too.
            # A second trip would end as the first did.
            forms = [[] if r.refused else [without_asides(r.sentence.text), r.sentence.text] for r in group]
            texts = list(dict.fromkeys(text for pair in forms for text in pair))
            rewrites = dict(zip(texts, self._rewrites(texts, level, decoding, pause), strict=True))
            found = (dict.fromkeys(easy for text in pair for easy in rewrites[text]) for pair in forms)
            answers += [[Candidate(easy) for easy in candidates] for candidates in found]
        return answers


def proposer(rewriter: Rewriter) -> Proposer:
    path = ASSETS / rewriter.language.code / "pivot.toml"
    if not path.exists():
        raise InputError(f"No translator links {rewriter.language.grammar.name} to English. Choose another method.")
    return PivotProposer(rewriter, *read_route(path))
