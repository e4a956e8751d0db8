"""What holds a sentence together: a question, quotation, speaker, condition, hedge, negation or modal."""

from reader.checks.cuts.clauses import clauses
from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import is_name, nouns_before, phrase_start
from reader.language.splitting import ASIDES, Kind, Splitting
from reader.language.tree import DASHES, Tree

# A finite verb has its own negation and modal, so those of the clause before do not reach it.
_OWN_FORCE = (Kind.STOP, Kind.AND, Kind.TURN, Kind.FRONTED)
_MARKS = (",", '"', "”", "»", "'", "''", *DASHES)


def named_speaker(rules: Splitting, tree: Tree, cut: int) -> int | None:
    """The name in "..., said Ann Lee, who ...". What is added about her is no part of what she said."""
    nouns = nouns_before(rules, tree, cut)
    verb = next((at for at in reversed(range(cut)) if tree.is_finite(at)), 0)
    if len(nouns) != 1 or not is_name(tree, nouns[0]) or tree.enclosed[cut] or tree.commas(verb, cut):
        return None
    is_speaker = _reports(rules, tree, verb) and tree.subject(verb) == nouns[0] > verb
    return nouns[0] if is_speaker else None


def _reports(rules: Splitting, tree: Tree, verb: int) -> bool:
    """Whether this verb says who spoke the words before it, as in "It is late, said Ann"."""
    # Only where a dash can stand for "is" may it come before a verb that reports nothing.
    if tree[verb - 1].text in DASHES and (tree[verb - 2].text == "," or not rules.drops_copula and verb > 1):
        return tree[verb].part == "VERB" or rules.speakers.at(tree, verb)
    if not tree.is_finite(verb) or tree.enclosed[verb]:
        return False
    subject = tree.subject(verb)
    mark = verb - 1 - (subject == verb - 1 and not rules.relatives.at(tree, subject))
    if tree[mark].text not in _MARKS:
        return False
    claims = [at for at in tree.children(verb, "ccomp", "parataxis") if at < verb]
    is_inverted = subject is not None and subject > verb and tree[mark].text != ","
    return rules.speakers.at(tree, verb) or is_inverted or any(tree[at].relation != "parataxis" for at in claims)


def _has_speaker(rules: Splitting, tree: Tree, joint: Joint) -> bool:
    """Whether words on the far side of the cut from a "she said" or an "according to" would lose it."""
    closes = rules.speakers.at(tree, tree.stop - 1) and tree.is_finite(tree.stop - 1)
    if closes or rules.sources.within(tree, 0, len(tree)):
        return True
    # The verb after a subject's aside goes on with the main clause.
    is_inner = joint.kind in ASIDES and not clauses(rules, tree, 0, joint.start)[0]
    resumes = tree.commas(joint.stop, len(tree))[:1] if is_inner else []
    if any(_reports(rules, tree, at) for at in range(len(tree)) if at - 1 not in resumes):
        return True
    relations = ("ccomp", "parataxis") if joint.kind is Kind.TURN else ("ccomp", "parataxis", "xcomp")
    return any(
        rules.speakers.at(tree, at) and (tree[joint.start].text == ":" or tree.children(at, *relations))
        for at in range(joint.start)
        if not tree.enclosed[at]
    )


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


def _ends_in_label(rules: Splitting, tree: Tree, cut: int) -> bool:
    """In "he chose exile — a penalty, used rarely", the last noun is only there to carry the aside."""
    nouns = nouns_before(rules, tree, cut)
    if rules.has_articles or not nouns or is_name(tree, nouns[-1]):
        return False
    mark = phrase_start(tree, nouns[-1]) - 1
    # With no verb before it, the dash is the sentence's "is".
    if tree[mark].text in DASHES:
        return bool(clauses(rules, tree, 0, mark)[0])
    return tree[mark].text == "," and tree[nouns[-1]].relation == "appos"


def is_bound(rules: Splitting, tree: Tree, joint: Joint) -> bool:
    """Whether the joint lies under something that governs both of its sides."""
    kind, cut = joint.kind, joint.cut
    if "?" in tree.text or tree.enclosed[cut - (kind is Kind.BRACKET)]:
        return True
    # An opening verb asks, commands or sets a condition.
    if rules.verb_second and tree.is_finite(next(at for at in range(cut + 1) if tree.count(at, at + 1) or at == cut)):
        return True
    if _has_speaker(rules, tree, joint) or (kind in ASIDES and _ends_in_label(rules, tree, joint.start)):
        return True
    if rules.conditions.within(tree, 0, len(tree) if kind is Kind.AND else cut) or rules.hedges.within(tree, 0, cut):
        return True
    if kind is not Kind.FRONTED and _is_inside_clause(rules, tree, cut):
        return True
    if kind in _OWN_FORCE:
        return False
    # Neither reaches past the start of its own main clause.
    verbs = [clause.verb for clause in clauses(rules, tree, 0, cut)[0] if clause.opener is None]
    between = range(verbs[-2], verbs[-1]) if verbs[1:] else ()
    start = max((at for at in between if rules.coordinators.at(tree, at)), default=0)
    # "not X because Y" may deny the reason, but "not X, since Y" and "not X, which means Y" cannot.
    is_apart = kind in (Kind.REASON, Kind.SEQUEL) and joint.link.pattern.needs_comma
    if not is_apart and rules.negations.within(tree, start, cut):
        return True
    return kind not in (Kind.REASON, Kind.EXAMPLES) and rules.modals.within(tree, start, cut)
