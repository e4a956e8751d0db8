"""Joints between main clauses: a semicolon, "and", "but" or "so"."""

from dataclasses import replace

from reader.checks.cuts.clauses import clauses, has_subject, main_verbs, subject_of
from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import phrase_start
from reader.language.splitting import Kind, Splitting
from reader.language.tree import DASHES, NOUNS, Tree


def _may_be_infinitive(rules: Splitting, tree: Tree, first: int, second: int) -> bool:
    """In "must sign and send", the second verb only looks finite, and is still under the modal."""
    under = any(
        word.values("VerbForm") & {"Inf", "Part"} and word.part != "ADJ" and word.relation != "amod"
        for word in tree.words[first:second]
    )
    return under and rules.like_infinitive.at(tree, second) and not rules.auxiliaries.at(tree, second)


def _shared_subject(rules: Splitting, tree: Tree, joint: Joint, first: int, second: int) -> int | None:
    subject = subject_of(tree, first)
    if subject is None or subject >= joint.start or tree[subject].part not in (*NOUNS, "PRON"):
        return None
    if tree[phrase_start(tree, subject) - 1].part in ("ADP", "CCONJ") and phrase_start(tree, subject) > 1:
        return None
    lead = range(joint.stop, second)
    if not all(rules.before_verb.at(tree, at) for at in lead):
        # Only case can show that none of the words before the verb is its subject.
        nouns = [tree[at] for at in lead if tree[at].part in (*NOUNS, "PRON")]
        if tree.commas(lead.start, second) or not all(noun.values("Case") - {"Nom"} for noun in nouns):
            return None
        is_followed = any("Case=Nom" in word.features for word in tree.words[second + 1 : second + 3])
        if rules.verb_second or is_followed or tree.children(second, "obj"):
            return None
    if not tree[subject].agrees(tree[second], ("Person",)):
        return None
    if rules.impersonal.at(tree, second) or _may_be_infinitive(rules, tree, first, second):
        return None
    if not tree[first].agrees(tree[second], ("Number", "Gender", "Person", "Mood")):
        return None
    # After "Today is A and is B ...", the words that follow the second verb may be a subject of its own.
    if rules.verb_second and subject > first and tree[second + 1].part in (*NOUNS, "DET", "PRON", "ADJ", "NUM"):
        return None
    own = tree.below(subject)
    for at in range(subject + 1, joint.start):
        is_subject = tree[at].relation.startswith("nsubj") or (
            tree[at].part == "PRON" and "Case=Nom" in tree[at].features
        )
        if is_subject and at not in own and not tree.enclosed[at]:
            return None
    phrase = (tree, max(own[0] - 1, 0), subject + 1)
    return None if rules.negations.within(*phrase) or rules.quantifiers.within(*phrase) else subject


def _joins_the_verbs(rules: Splitting, tree: Tree, joint: Joint, first: int, second: int) -> bool:
    """Most "and"s join nouns, and another one between the two verbs may be the true joint."""
    word = joint.stop - 1
    others = any(rules.coordinators.at(tree, at) and at != word for at in range(first, second))
    is_plain = joint.start < word or joint.stop == second or rules.personal.at(tree, joint.stop)
    choice = any(rules.choices.at(tree, at) and tree[tree[at].head].part == "VERB" for at in range(len(tree)))
    # One parser hangs "and" on the second verb, and the other on the first.
    heads = {second, tree.predicate(second)} | ({tree[tree.predicate(second)].head} if rules.labels else set())
    is_next = joint.stop == second or (joint.stop == second - 1 and rules.personal.at(tree, joint.stop))
    is_next |= tree.commas(first, second) == [joint.start]
    return (is_next or tree[word].head in heads) and (is_plain or not others) and not choice


def _parts_clauses(rules: Splitting, tree: Tree, joint: Joint, first: int, second: int) -> bool:
    """A lone comma, colon or dash may as well open a list or an aside."""
    mark, marks = tree[joint.start].text, [tree[at].text for at in tree.commas(0, tree.stop)]
    if mark == ",":
        head = tree[tree.predicate(second)]
        joined = head.relation in ("conj", "parataxis") and head.head == tree.predicate(first)
        joined = (
            joined
            and tree[joint.stop].part != "CCONJ"
            and not (rules.has_articles and rules.indefinite.at(tree, joint.stop))
        )
        return joint.link.pattern.looks_ahead or (joined and tree.commas(first, second) == [joint.start])
    if mark in DASHES and (sum(other in DASHES for other in marks) > 1 or tree.commas(joint.stop, second)):
        return False
    if tree.enclosed[joint.stop] or rules.subordinators.at(tree, joint.start - 1):
        return False
    if mark == ";":
        return ":" not in marks[: len(tree.commas(0, joint.start))]
    return ";" not in marks and tree[joint.start - 1].part not in ("VERB", "AUX", "ADP", "SCONJ", "PART")


def coordination(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    left, right = clauses(rules, tree, 0, joint.start)[0], clauses(rules, tree, joint.stop, tree.stop)[0]
    verbs = main_verbs(rules, tree, joint.stop, tree.stop)
    if not verbs or rules.pairs.within(tree, 0, joint.stop):
        return None
    first, second = main_verbs(rules, tree, 0, joint.start)[-1], verbs[0]
    own, mark = has_subject(rules, tree, second, joint.stop), tree[joint.start].text
    # A word with a gerund's ending is no main verb, however it was tagged.
    is_gerund = any(link.kind is Kind.GERUND and link.pattern.ends_at(tree, second) for link in rules.links)
    if is_gerund or any(tree[at].text != "," for at in tree.commas(joint.stop, second)):
        return None
    if joint.kind is Kind.STOP and not _parts_clauses(rules, tree, joint, first, second):
        return None
    if right[0].opener is not None and (joint.kind is Kind.AND or mark == "," == tree[joint.stop - 1].text):
        return None
    # After a relative clause, the second verb may belong to it.
    is_strong = joint.kind is Kind.TURN or (joint.kind is Kind.STOP and mark != ",")
    if left[-1].opener is not None and not (own and is_strong and tree[joint.start].part == "PUNCT"):
        return None
    if joint.kind is Kind.AND and not joint.has("kept") and not _joins_the_verbs(rules, tree, joint, first, second):
        return None
    if joint.kind is Kind.AND and any(clause.opener == clause.verb for clause in right):
        return None
    # After a clause that opens with its subject, the noun behind "and" and a verb is no subject.
    if own and rules.verb_second and second == joint.stop and tree[second + 1].part != "PRON":
        own = (subject := subject_of(tree, first)) is None or subject > first
    if own:
        # With its verb first or last, the clause still hangs from the one before.
        is_last = rules.verb_final and second == tree.stop - 1 and second - joint.stop > 2
        return None if is_last or (rules.verb_second and second == joint.stop) else replace(joint, verb=second)
    # In "buys and sells cars", the first verb would lose its object.
    before = tree[joint.start - 1].part
    if joint.start - first < 2 or before in ("ADP", "CCONJ") or (before == "VERB" and not rules.verb_final):
        return None
    if joint.kind is Kind.STOP and mark != ";" and (mark == "," or not rules.drops_copula):
        return None
    noun = _shared_subject(rules, tree, joint, first, second)
    needs_none = rules.drops_subjects or (rules.drops_copula and rules.impersonal.at(tree, second))
    return replace(joint, verb=second, noun=noun) if noun is not None or needs_none else None
