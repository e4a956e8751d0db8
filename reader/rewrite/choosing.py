"""Propose, check and choose. A refused rewrite is mended, then tried more gently, and at last given up."""

import re
from collections.abc import Callable, Generator

from reader.checks.alignment import Alignment, align
from reader.checks.audit import audit
from reader.checks.fault import Fault
from reader.language.language import Language
from reader.rewrite.levels import Level
from reader.rewrite.mending import mended
from reader.rewrite.proposer import Candidate, Proposer, Request
from reader.rewrite.salvage import salvaged
from reader.rewrite.sentence import Sentence, analyse
from reader.text.readability import HARD_ZIPF, words_of

ATTEMPTS = 5
# One hard word costs as much as this many grades, when candidates are ranked.
GRADES_PER_HARD_WORD = 0.7

Attempts = Generator[Request, list[Candidate], str | None]


def _difficulty(found: Alignment) -> float:
    language = found.language
    hard = sum(word.islower() and language.index.word(word).zipf < HARD_ZIPF for word in words_of(found.text))
    return language.grade(found.text, found.sentence_of[-1] + 1) + GRADES_PER_HARD_WORD * hard


def _doubts(found: Alignment, candidate: Candidate, level: Level) -> list[Fault]:
    """The edits that the model itself was least sure of are the likeliest to be wrong."""
    faults = []
    origins = {found.units[target].first: at for at, targets in found.became.items() for target in targets[:1]}
    for at, token in enumerate(found.tokens):
        if sum(score for stop, score in candidate.confidence if token.start < stop <= token.end) < level.doubt:
            source = found.source.units[origins[at]].first if at in origins else None
            faults.append(Fault("made a doubtful edit", source, at))
    return faults


def _same_words(first: str, second: str) -> bool:
    return re.sub(r"[^\w.]", "", first.lower()).rstrip(".") == re.sub(r"[^\w.]", "", second.lower()).rstrip(".")


def _attempts(language: Language, sentence: Sentence, level: Level) -> Attempts:
    request: Request | None = Request(sentence, level)
    sound: list[Alignment] = []
    for attempt in range(ATTEMPTS):
        if request is None:
            break
        candidates = yield request
        changed = [candidate for candidate in candidates if not _same_words(candidate.text, sentence.text)]
        aligned = [align(language, sentence, candidate.text) for candidate in changed]
        faults = [audit(found) + _doubts(found, c, level) for found, c in zip(aligned, changed, strict=True)]
        passed = [found for found, its_faults in zip(aligned, faults, strict=True) if not its_faults]
        sound += passed
        if passed or not changed:
            break
        if attempt == 0 and (text := salvaged(aligned[0], faults[0])) != sentence.text:
            sound += [found for found in [align(language, sentence, text)] if not audit(found)]
        request = mended(request, aligned[0], faults[0])
    return min(reversed(sound), key=_difficulty).text if sound else None


def choose(
    language: Language,
    proposer: Proposer,
    sentences: list[Sentence],
    level: Level,
    decoding: str,
    pause: Callable[[], None],
) -> list[str | None]:
    """The rewrite of each sentence, or None where none passed. All of them advance together, as one batch."""
    results: list[str | None] = [None] * len(sentences)
    attempts = [_attempts(language, sentence, level) for sentence in sentences]
    waiting = {number: next(attempt) for number, attempt in enumerate(attempts)}
    while waiting:
        answers = proposer.propose(list(waiting.values()), decoding, pause)
        for number, candidates in zip(list(waiting), answers, strict=True):
            try:
                waiting[number] = attempts[number].send(candidates)
            except StopIteration as stop:
                results[number] = stop.value
                del waiting[number]
    return results


def choose_mixed(
    language: Language,
    proposers: list[Proposer],
    sentences: list[Sentence],
    level: Level,
    decoding: str,
    pause: Callable[[], None],
) -> list[str | None]:
    """Each method works on what the last one wrote, and the whole must pass against the source.

    Where it does not, the method works on the source instead, and the easier of the two sound rewrites stays.
    """
    best = choose(language, proposers[0], sentences, level, decoding, pause)
    for proposer in proposers[1:]:
        drafts = [analyse(language, text) if text else source for text, source in zip(best, sentences, strict=True)]
        refused = []
        for number, text in enumerate(choose(language, proposer, drafts, level, decoding, pause)):
            if text and best[number] and audit(align(language, sentences[number], text)):
                refused.append(number)
            elif text:
                best[number] = text
        alone = choose(language, proposer, [sentences[number] for number in refused], level, decoding, pause)
        for number, text in zip(refused, alone, strict=True):
            sound = [align(language, sentences[number], rewrite) for rewrite in (best[number], text) if rewrite]
            best[number] = min(sound, key=_difficulty).text
    return best
