"""Carry the English simplifier's edits over to the source, and leave the translator's own changes behind."""

from difflib import SequenceMatcher

from reader.language.ngrams import TOKEN

LONGEST_EDIT_TOKENS = 4
MOST_SINGLE_EDITS = 6

Edit = tuple[int, int, str]  # Code points in the source, and what goes there.


def _edits(source: str, plain: str, easy: str) -> list[Edit]:
    tokens = [list(TOKEN.finditer(text)) for text in (source, plain, easy)]
    source_words, plain_words, easy_words = ([token[0] for token in found] for found in tokens)
    origins = {-1: -1} | {
        there + n: here + n
        for there, here, size in SequenceMatcher(None, plain_words, source_words, False).get_matching_blocks()
        for n in range(size or 1)
    }

    def between(text: str, side: int, left: int, right: int) -> tuple[int, int]:
        found = tokens[side]
        return found[left].end() if left >= 0 else 0, found[right].start() if right < len(found) else len(text)

    edits = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, plain_words, easy_words, False).get_opcodes():
        # The words on both sides must be the source's own, or the edit's place is a guess.
        if kind != "equal" and start - 1 in origins and end in origins:
            left, right = origins[start - 1], origins[end]
            if right - left - 1 <= LONGEST_EDIT_TOKENS:
                words = easy[slice(*between(easy, 2, new_start - 1, new_end))]
                edits.append((*between(source, 0, left, right), words))
    return edits


def _made(source: str, edits: list[Edit]) -> str:
    for start, end, words in reversed(edits):
        source = source[:start] + words + source[end:]
    return source


def carried(source: str, plain: str, easy: str) -> list[str]:
    """The source with all the edits, then with each alone.

    `plain` is the source after a trip to English and back. `easy` made the same trip, and was simplified on the way.
    """
    edits = _edits(source, plain, easy)
    return [_made(source, edits), *(_made(source, [edit]) for edit in edits[:MOST_SINGLE_EDITS])]
