"""Align the words of a text with those of its rewrite. Most are copies, so only the rest need a model."""

from difflib import SequenceMatcher

from nltk.translate import AlignedSent, IBMModel1

from reader.language.ngrams import Gram

Links = set[tuple[int, int]]
# Between two copied runs, this few words on each side are taken to stand for one another.
SHORT_GAP_WORDS = 4
ROUNDS = 4


def _plain_links(hard: Gram, easy: Gram) -> Links:
    links: Links = set()
    for kind, start, end, new_start, new_end in SequenceMatcher(None, hard, easy, False).get_opcodes():
        if kind == "equal":
            links.update(zip(range(start, end), range(new_start, new_end), strict=True))
        elif kind == "replace" and max(end - start, new_end - new_start) <= SHORT_GAP_WORDS:
            links.update((i, j) for i in range(start, end) for j in range(new_start, new_end))
    return links


def align_words(pairs: list[tuple[Gram, Gram]]) -> list[Links]:
    """Copies and short gaps first. Then, of the other words, those that IBM Model 1 links in both directions."""
    found = [_plain_links(*pair) for pair in pairs]
    changed, forward, backward = [], [], []
    for (hard, easy), links in zip(pairs, found, strict=True):
        copies = [(i, j) for i, j in links if hard[i] == easy[j]]
        before = sorted(set(range(len(hard))) - {i for i, _ in copies})
        after = sorted(set(range(len(easy))) - {j for _, j in copies})
        if before and after:
            changed.append((links, before, after))
            forward.append(AlignedSent([hard[i] for i in before], [easy[j] for j in after]))
            backward.append(AlignedSent(forward[-1].mots, forward[-1].words))
    for direction in (forward, backward) if changed else ():
        IBMModel1(direction, ROUNDS)
    for (links, before, after), there, back in zip(changed, forward, backward, strict=True):
        agreed = [(before[i], after[j]) for i, j in there.alignment if (j, i) in back.alignment]
        taken_before, taken_after = {i for i, _ in links}, {j for _, j in links}
        links.update((i, j) for i, j in agreed if i not in taken_before and j not in taken_after)
    return found
