"""Joints between main clauses: a semicolon, "and", "but" or "so"."""

from dataclasses import replace

from reader.checks.cuts.clauses import Clause, clauses, has_subject, main_verbs, may_be_object, subject_of
from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import described, phrase_start
from reader.language.splitting import Kind, Splitting
from reader.language.tree import DASHES, NOUNS, Tree


def _may_be_infinitive(rules: Splitting, tree: Tree, first: int, second: int) -> bool:
    """In "must sign and send", the second verb only looks finite, and is still under the modal."""
    under = any(
        word.values("VerbForm") & {"Inf", "Part"} and word.part != "ADJ" and word.relation != "amod"
        for word in tree.words[first:second]
    )
    return under and rules.like_infinitive.at(tree, second) and not rules.auxiliaries.at(tree, second)


def _lacks_subject(rules: Splitting, tree: Tree, start: int, verb: int) -> bool:
    """Whether the words before the verb are surely not its subject. Beyond adverbs, only case can show that."""
    lead = range(start, verb)
    if all(rules.before_verb.at(tree, at) for at in lead):
        return True
    near = [word for word in tree.words[start : verb + 3] if word.part in (*NOUNS, "PRON")]
    is_oblique = all(word.values("Case") - {"Nom"} for word in near)
    return rules.drops_copula and is_oblique and not tree.commas(start, verb) and not tree.children(verb, "obj")


def _has_later_subject(tree: Tree, subject: int, stop: int) -> bool:
    own = tree.below(subject)
    others = (tree[at] for at in range(subject + 1, stop) if at not in own and not tree.enclosed[at])
    return any(
        word.relation.startswith("nsubj") or (word.part == "PRON" and "Case=Nom" in word.features) for word in others
    )


def _shares_object(tree: Tree, first: int, second: int) -> bool:
    """Russian names an object once for two verbs: "рассмотрел иск и удовлетворил"."""
    has_object = any("Case=Acc" in tree[at].features for at in tree.children(first, "obj"))
    is_active = tree[second].part == "VERB" and "Voice=Act" in tree[second].features
    return has_object and is_active and not tree.children(second, "obj", "iobj", "xcomp", "ccomp")


def _shared_subject(rules: Splitting, tree: Tree, joint: Joint, first: int, second: int) -> int | None:
    subject = subject_of(tree, first)
    if subject is None or subject >= joint.start or tree[subject].part not in (*NOUNS, "PRON"):
        return None
    if may_be_object(rules, tree, subject, first) or (rules.drops_copula and _shares_object(tree, first, second)):
        return None
    start = phrase_start(tree, subject)
    if (start > 1 and tree[start - 1].part in ("ADP", "CCONJ")) or _has_later_subject(tree, subject, joint.start):
        return None
    # Where word order is free, an object may come first. Only the verb's ending then shows that it is no subject.
    is_thing = "Animacy=Inan" in tree[subject].features and not tree.children(subject, "conj")
    if rules.drops_copula and is_thing and not described(rules, tree, subject).agrees(rules.agreement(tree, first)):
        return None
    if not _lacks_subject(rules, tree, joint.stop, second) or rules.impersonal.at(tree, second):
        return None
    agrees = tree[first].agrees(tree[second], ("Number", "Gender", "Person", "Mood"))
    if (
        not agrees
        or not tree[subject].agrees(tree[second], ("Person",))
        or _may_be_infinitive(rules, tree, first, second)
    ):
        return None
    # After "Today is A and is B ...", the words that follow the second verb may be a subject of its own.
    if rules.verb_second and subject > first and tree[second + 1].part in (*NOUNS, "DET", "PRON", "ADJ", "NUM"):
        return None
    # "Nobody came and helped" has no "he".
    phrase = (tree, max(tree.below(subject)[0] - 1, 0), subject + 1)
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


def _is_gerund(rules: Splitting, tree: Tree, verb: int) -> bool:
    """A word with a gerund's ending is no main verb, however it was tagged."""
    return any(link.kind is Kind.GERUND and link.pattern.ends_at(tree, verb) for link in rules.links)


def _second_verb(rules: Splitting, tree: Tree, joint: Joint) -> int | None:
    """The verb of the main clause that starts straight after the link."""
    verbs, found = main_verbs(rules, tree, joint.stop, tree.stop), clauses(rules, tree, joint.stop, tree.stop)[0]
    if not verbs or (found[0].opener is not None and joint.kind is not Kind.TURN and tree[joint.start].text != ";"):
        return None
    # A later link may be the true joint.
    if any(tree[at].text != "," or rules.coordinators.at(tree, at + 1) for at in tree.commas(joint.stop, verbs[0])):
        return None
    # A clause that nothing seems to open may be a condition on both.
    if joint.kind is Kind.AND and any(clause.opener == clause.verb for clause in found):
        return None
    return None if _is_gerund(rules, tree, verbs[0]) else verbs[0]


def _has_own_subject(rules: Splitting, tree: Tree, joint: Joint, first: int, second: int) -> bool:
    # After a clause that opens with its subject, the noun behind "and" and a verb is no subject.
    is_verb_first = rules.verb_second and second == joint.stop and tree[second + 1].part != "PRON"
    if is_verb_first and (subject := subject_of(tree, first)) is not None and subject < first:
        return False
    return has_subject(rules, tree, second, joint.stop)


def _leans_on_first(rules: Splitting, tree: Tree, joint: Joint, first: int, second: int) -> bool:
    """Where word order is free and a dash may be a verb, a clause can seem whole yet borrow from the one before."""
    if tree[second].part == "PUNCT":
        # The dash stands for the first clause's verb.
        return tree[first].part != "PUNCT" and not rules.personal.at(tree, second + 1)
    if tree[joint.start].text == ":" and tree.commas(joint.stop, second):
        return True
    subject = subject_of(tree, second)
    if subject is None or subject < second or not tree[first].agrees(tree[second]):
        return False
    # In "была окружена и разбита армия", the subject comes after both of its verbs.
    shared = subject_of(tree, first)
    if joint.kind is Kind.AND and (shared is None or shared > joint.start or tree.predicate(first) == joint.start - 1):
        return True
    # A noun after the verb may be its object, or have been given the wrong case.
    is_active = tree[second].part == "VERB" and "Voice=Act" in tree[second].features
    is_far = any(word.part in (*NOUNS, "X") for word in tree.words[second + 1 : subject])
    return is_far or (is_active and "Animacy=Anim" not in tree[subject].features)


def _ends_relative(tree: Tree, joint: Joint, last: Clause) -> bool:
    """Whether a clause with a subject of its own, after this link, is surely no part of the relative clause before."""
    if joint.kind is Kind.AND:
        return tree[joint.start].text == "," and last.opener == last.verb - 1 and tree[last.verb - 1].part == "PRON"
    return tree[joint.start].part == "PUNCT" and (joint.kind is Kind.TURN or tree[joint.start].text != ",")


def _without_subject(rules: Splitting, tree: Tree, joint: Joint, first: int, second: int) -> Joint | None:
    # In "buys and sells cars", the first verb would lose its object.
    before, mark = tree[joint.start - 1].part, tree[joint.start].text
    if joint.start - first < 2 or before in ("ADP", "CCONJ") or (before == "VERB" and not rules.verb_final):
        return None
    if joint.kind is Kind.STOP and mark != ";" and (mark != ":" or not rules.drops_copula):
        return None
    # "not A, but B" is one claim.
    if joint.has("affirmed") and rules.negations.at(tree, first - 1):
        return None
    noun = _shared_subject(rules, tree, joint, first, second)
    needs_none = rules.drops_subjects or (rules.drops_copula and rules.impersonal.at(tree, second))
    return replace(joint, verb=second, noun=noun) if noun is not None or needs_none else None


def _ends_series(rules: Splitting, tree: Tree, joint: Joint) -> bool:
    """Whether this "and" is the only one in "came, saw and won", or follows the dash that closes an aside."""
    verbs = main_verbs(rules, tree, 0, joint.start)[-2:]
    commas = tree.commas(verbs[0], verbs[-1])
    is_series = any(tree[at].text == "," and not rules.coordinators.within(tree, at, verbs[-1]) for at in commas[-1:])
    return is_series or tree[joint.start - 1].text in DASHES


def coordination(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    first, second = main_verbs(rules, tree, 0, joint.start)[-1], _second_verb(rules, tree, joint)
    if second is None or _is_gerund(rules, tree, first) or rules.pairs.within(tree, 0, joint.stop):
        return None
    # In "bør dosis sænkes, og pulsen måles", the modal may govern both verbs.
    if rules.passive_infinitives.at(tree, second) and rules.modals.within(tree, 0, joint.start):
        return None
    # "о том" points ahead to the next clause, even where the writer left out its "что".
    if joint.kind is Kind.STOP and rules.drops_copula and rules.focus.at(tree, joint.start - 1):
        return None
    if joint.kind is Kind.STOP and not _parts_clauses(rules, tree, joint, first, second):
        return None
    if joint.kind is Kind.AND and not joint.has("kept") and not _joins_the_verbs(rules, tree, joint, first, second):
        return None
    if joint.kind is Kind.AND and _ends_series(rules, tree, joint):
        return None
    own, last = _has_own_subject(rules, tree, joint, first, second), clauses(rules, tree, 0, joint.start)[0][-1]
    if last.opener is not None and not (own and _ends_relative(tree, joint, last)):
        return None
    if not own:
        return _without_subject(rules, tree, joint, first, second)
    if rules.drops_copula and _leans_on_first(rules, tree, joint, first, second):
        return None
    # With its verb first or last, the clause still hangs from the one before.
    is_last = rules.verb_final and second == tree.stop - 1 and second - joint.stop > 2
    return None if is_last or (rules.verb_second and second == joint.stop) else replace(joint, verb=second)
