"""What holds a sentence together: a question, quotation, speaker, condition, hedge, negation or modal."""

from reader.checks.clauses import clauses
from reader.language.splitting import Kind, Splitting
from reader.language.tree import Tree

# A finite verb has its own negation and modal, so those of the clause before do not reach it.
_OWN_FORCE = (Kind.STOP, Kind.AND, Kind.TURN)


def _has_speaker(rules: Splitting, tree: Tree, cut: int) -> bool:
    """Whether words on the far side of the cut from a "she said" or an "according to" would lose it."""
    if rules.sources.within(tree, 0, len(tree)):
        return True
    for at in range(len(tree)):
        if not rules.speakers.at(tree, at) or tree.enclosed[at]:
            continue
        marks = tree.commas(0, len(tree))
        inverted = any(n in marks or tree[n].text in '"”»' for n in range(max(at - 2, 0), at))
        subject = tree.subject(at)
        if at > cut and (at + 1 >= tree.stop or inverted and (subject is None or subject > at)):
            return True
        if at < cut and (inverted or tree[cut].text == ":" or tree.children(at, "ccomp", "xcomp", "parataxis")):
            return True
    return False


def _is_inside_clause(rules: Splitting, tree: Tree, cut: int) -> bool:
    """Whether what follows may belong to a "that" or "when" clause, which a new sentence would leave."""
    found, waiting = clauses(rules, tree, 0, cut)
    return bool(waiting) or any(
        clause.opener is not None
        and (
            not rules.relatives.at(tree, clause.opener)
            or rules.subordinators.at(tree, clause.opener)
            and _is_that(tree, clause.opener)
        )
        for clause in found
    )


def _is_that(tree: Tree, at: int) -> bool:
    return tree[at].part == "SCONJ" or tree[at].relation == "mark"


def is_bound(rules: Splitting, tree: Tree, kind: Kind, cut: int) -> bool:
    """Whether a link of this kind, at the word `cut`, lies under something that governs both of its sides."""
    end = len(tree)
    if "?" in tree.text or tree.enclosed[cut - (kind is Kind.BRACKET)] or tree[0].text in "—–--":
        return True
    if rules.verb_second and tree.is_finite(0):
        # An opening verb asks, commands or sets a condition.
        return True
    if _has_speaker(rules, tree, cut) or rules.conditions.within(tree, 0, cut) or rules.hedges.within(tree, 0, cut):
        return True
    if kind is not Kind.FRONTED and _is_inside_clause(rules, tree, cut):
        return True
    if kind is Kind.AND:
        return rules.conditions.within(tree, cut, end)
    if kind in _OWN_FORCE or kind is Kind.FRONTED:
        return False
    return rules.negations.within(tree, 0, cut) or (
        kind not in (Kind.REASON, Kind.EXAMPLES) and rules.modals.within(tree, 0, cut)
    )
