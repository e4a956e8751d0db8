"""Put a subordinate clause in the word order of a main clause, for languages whose verb comes second."""

from collections.abc import Callable

from reader.language.splitting import Splitting
from reader.language.tree import VERBS, Tree

# A verb's stem is this common, at least: what is left of "inspireert" without "in" is not.
STEM_ZIPF = 2.5


def _parted(rules: Splitting, verb: str, zipf: Callable[[str], float]) -> tuple[str, str] | None:
    """The verb and the particle that it leaves behind. None if only the sense could tell whether it has one."""
    if verb.startswith(rules.inseparable):
        return verb, ""
    for particle in rules.particles:
        stem = verb.removeprefix(particle)
        if stem != verb and len(stem) > 1:
            return (stem, particle) if zipf(stem) >= STEM_ZIPF else None
    return None if verb.startswith(rules.doubtful_particles) else (verb, "")


def verb_first(
    rules: Splitting, tree: Tree, start: int, verb: int, stop: int, zipf: Callable[[str], float]
) -> tuple[str, str] | None:
    """The finite verb, and the words from `start` to `stop` without it."""
    if rules.verb_final:
        # In a row of verbs, the tagger may take the wrong one for the finite one.
        row = [n for n in (verb - 1, verb + 1) if n < stop and tree[n].part in VERBS]
        if (
            (row and not rules.auxiliaries.at(tree, verb))
            or tree[verb - 1].part == "ADP"
            and tree[verb - 1].relation == "mark"
        ):
            return None
        # "that was sold and moved": one verb serves both, in an order that a main clause may not have.
        if any(tree[n].part in VERBS and tree[n].relation == "conj" for n in range(start, stop) if n != verb):
            return None
    elif verb > start and tree[verb - 1].part == "ADV" and verb + 1 < stop and tree[verb + 1].part == "PRON":
        # A light pronoun would have to move with its verb.
        return None
    if rules.changes_verb.at(tree, start) or rules.coordinators.at(tree, verb - 1):
        return None
    parted = _parted(rules, tree[verb].text, zipf)
    if parted is None or any(rules.is_opener(tree, at) for at in range(start, verb)):
        return None
    pieces = (tree.span(start, verb), parted[1], tree.span(verb + 1, stop))
    return parted[0], " ".join(filter(None, pieces)).replace(" ,", ",")


def subject_stop(rules: Splitting, tree: Tree, start: int, verb: int) -> int | None:
    """Where the subject that opens the clause ends, if that is beyond doubt."""
    subject = tree.subject(verb)
    if subject is None:
        return None
    words = tree.below(subject)
    stop = max(words) + 1
    if words != list(range(start, stop)) or stop > verb:
        return None
    # Where the verb comes last, what looks like the subject's name may be the object.
    if rules.verb_final and tree.children(subject, "appos") and stop == verb:
        return None
    # The parser cannot tell "the prices in Leeds | rose" from "the prices | in May rose".
    loose = [
        at for at in range(start, stop + 1) if tree[at].part == "ADP" and not (at < stop and rules.owns.at(tree, at))
    ]
    return None if rules.verb_final and loose and tree[subject].part != "PRON" else stop
