"""What holds a sentence together: a question, quotation, speaker, condition, hedge, negation or modal."""

from reader.checks.cuts.clauses import clauses
from reader.checks.cuts.referents import is_name, nouns_before
from reader.language.splitting import Kind, Splitting
from reader.language.tree import DASHES, Tree

# A finite verb has its own negation and modal, so those of the clause before do not reach it.
_OWN_FORCE = (Kind.STOP, Kind.AND, Kind.TURN, Kind.FRONTED)


def _follows_claim(tree: Tree, verb: int) -> bool:
    """As "said" does in "It is late, she said"."""
    return any(word.text in (",", '"', "”", "»", "'", *DASHES) for word in tree.words[max(verb - 2, 0) : verb])


def named_speaker(rules: Splitting, tree: Tree, cut: int) -> int | None:
    """The name in "..., said Ann Lee, who ...". What is added about her is no part of what she said."""
    nouns = nouns_before(rules, tree, cut)
    verb = next((at for at in reversed(range(cut)) if tree.is_finite(at)), 0)
    if len(nouns) != 1 or not is_name(tree, nouns[0]) or tree.enclosed[cut] or tree.commas(verb, cut):
        return None
    is_speaker = rules.speakers.at(tree, verb) and _follows_claim(tree, verb) and tree.subject(verb) == nouns[0] > verb
    return nouns[0] if is_speaker else None


def _has_speaker(rules: Splitting, tree: Tree, cut: int) -> bool:
    """Whether words on the far side of the cut from a "she said" or an "according to" would lose it."""
    if rules.sources.within(tree, 0, len(tree)):
        return True
    for at in range(len(tree)):
        subject = tree.subject(at)
        inverted = _follows_claim(tree, at) and (subject is None or subject >= at - 1) and not tree.enclosed[at]
        if (
            at > cut
            and inverted
            and tree.is_finite(at)
            and tree.children(at, "ccomp")
            and min(tree.children(at, "ccomp")) < at
        ):
            return True
        if not rules.speakers.at(tree, at) or tree.enclosed[at]:
            continue
        if at > cut and (inverted or at + 1 >= tree.stop):
            return True
        if at < cut and (inverted or tree[cut].text == ":" or tree.children(at, "ccomp", "xcomp", "parataxis")):
            return True
    return False


def _is_inside_clause(rules: Splitting, tree: Tree, cut: int) -> bool:
    """Whether what follows may belong to a "that" or "when" clause, which a new sentence would leave."""
    found, waiting = clauses(rules, tree, 0, cut)
    # A clause before the main one is over and done with.
    first = next((number for number, clause in enumerate(found) if clause.opener is None), 0)
    openers = [clause.opener for clause in found[first:] if clause.opener is not None]
    return bool(waiting) or any(
        not rules.relatives.at(tree, at) or (rules.subordinators.at(tree, at) and tree[at].part != "PRON")
        for at in openers
    )


def is_bound(rules: Splitting, tree: Tree, kind: Kind, cut: int) -> bool:
    """Whether a link of this kind, at the word `cut`, lies under something that governs both of its sides."""
    if "?" in tree.text or tree.enclosed[cut - (kind is Kind.BRACKET)]:
        return True
    # An opening verb asks, commands or sets a condition.
    if rules.verb_second and tree.is_finite(next(at for at in range(cut + 1) if tree.count(at, at + 1) or at == cut)):
        return True
    if _has_speaker(rules, tree, cut):
        return True
    if rules.conditions.within(tree, 0, len(tree) if kind is Kind.AND else cut) or rules.hedges.within(tree, 0, cut):
        return True
    if kind is not Kind.FRONTED and _is_inside_clause(rules, tree, cut):
        return True
    if kind in _OWN_FORCE:
        return False
    # Neither reaches past the start of its own main clause.
    verbs = [clause.verb for clause in clauses(rules, tree, 0, cut)[0] if clause.opener is None]
    start = (
        max((at for at in range(verbs[-2], verbs[-1]) if rules.coordinators.at(tree, at)), default=0)
        if verbs[1:]
        else 0
    )
    if rules.negations.within(tree, start, cut):
        return True
    return kind not in (Kind.REASON, Kind.EXAMPLES) and rules.modals.within(tree, start, cut)
