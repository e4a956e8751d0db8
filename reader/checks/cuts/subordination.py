"""Joints at a clause or phrase that tells more about the whole main clause: its reason, result or examples."""

from dataclasses import replace

from reader.checks.cuts.binding import is_bound
from reader.checks.cuts.clauses import clauses, has_subject, is_phrase, main_verbs, may_be_object, only_verb, subject_of
from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import phrase_start, with_verb
from reader.language.splitting import Kind, Splitting
from reader.language.tree import Tree


def _may_define(rules: Splitting, tree: Tree, joint: Joint) -> bool:
    """In "the process by which", the link is about the noun before it, and not about the whole event."""
    noun = joint.start - 1
    if tree[noun].part != "NOUN":
        return False
    is_pointed_at = rules.pointers.within(tree, phrase_start(tree, noun), noun)
    return tree[joint.start].text != "," or is_pointed_at or bool(tree.children(noun, "cop"))


def _may_be_supposed(rules: Splitting, tree: Tree, verb: int) -> bool:
    """In a rule, or said to the reader, the word for "although" may mean "even if"."""
    is_rule = rules.modals.within(tree, 0, len(tree)) or any("Person=2" in word.features for word in tree.words)
    return is_rule and "Tense=Past" not in tree[verb].features


def closing_clause(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    verb = only_verb(rules, tree, joint.stop, tree.stop)
    if verb is None or rules.pairs.within(tree, 0, joint.start) or rules.focus.at(tree, joint.start - 1):
        return None
    # In ", largely because", the adverb belongs to the link.
    if tree[joint.start - 2].text == "," and tree[joint.start].text != ",":
        return None
    if tree[verb].values("Mood") - {"Ind"} and not joint.has("finite"):
        return None
    # Only the first verb is put in the indicative.
    if joint.has("finite") and (
        main_verbs(rules, tree, joint.stop, tree.stop)[1:] or not rules.finite_forms(tree[verb].lower)
    ):
        return None
    if joint.has("event") and _may_define(rules, tree, joint):
        return None
    # "Before that" needs something that has happened to point at.
    main = tree[main_verbs(rules, tree, 0, joint.start)[-1]]
    if joint.has("past") and main.part == "VERB" and "Tense=Pres" in main.features:
        return None
    own = has_subject(rules, tree, verb, joint.stop)
    # The same word may open a "that" clause, which has a subject of its own.
    if joint.has("comment") and (own or tree[joint.stop - 1].part != "PRON" or "Number=Plur" in tree[verb].features):
        return None
    if joint.kind is Kind.REASON and not (own or rules.drops_subjects or rules.impersonal.at(tree, verb)):
        return None
    return replace(joint, verb=verb)


def opening_clause(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    for close in tree.commas(joint.stop, tree.stop):
        verb, main = only_verb(rules, tree, joint.stop, close), main_verbs(rules, tree, close + 1, tree.stop)
        if verb is None or not main or clauses(rules, tree, close + 1, tree.stop)[0][0].opener is not None:
            continue
        subject = tree.subject(verb)
        if subject is None or not joint.stop <= subject < verb or (rules.verb_second and main[0] != close + 1):
            return None
        # "Although he was ill, Tom came": alone, the first sentence would be about someone else.
        points_on = tree[subject].part == "PRON" and not tree[subject].values("Person") & {"1", "2"}
        pronouns = [word.lower for word in tree.words[close : main[0] + 2] if word.part != "DET"]
        if (points_on and tree[subject].lower not in pronouns) or (
            joint.has("fact") and _may_be_supposed(rules, tree, verb)
        ):
            return None
        if rules.coordinators.at(tree, close + 1) or rules.conditions.within(tree, close, len(tree)):
            return None
        found = replace(joint, verb=verb, close=close)
        return None if is_bound(rules, tree, found) else found
    return None


def opening_phrase(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    """ "Built in 1820, the mill is now a school"."""
    close = next(iter(tree.commas(1, tree.stop)), 0)
    found, waiting = clauses(rules, tree, close + 1, tree.stop)
    if close < 2 or waiting or len(found) != 1 or any(word.part in ("VERB", "AUX") for word in tree.words[1:close]):
        return None
    verb, subject = found[0].verb, tree.subject(found[0].verb)
    if subject is None or subject > verb or tree.below(subject)[0] != close + 1 or tree.commas(close + 1, verb):
        return None
    agrees = with_verb(rules, tree, subject, verb).agrees(rules.agreement(tree, 0)) or joint.has("past")
    if not agrees or is_bound(rules, tree, replace(joint, start=tree.stop - 1)):
        return None
    return replace(joint, verb=verb, noun=subject, close=close, goes_last=True)


def bracketed_clause(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    verbs = main_verbs(rules, tree, joint.stop, tree.stop - 1)
    closers = [at for at in range(joint.stop, len(tree)) if tree[at].text == ")"]
    if closers != [tree.stop - 1] or not verbs or verbs[0] == joint.stop or not tree.count(joint.stop, joint.stop + 1):
        return None
    return joint if has_subject(rules, tree, verbs[0], joint.stop) else None


def _is_loose_end(rules: Splitting, tree: Tree, joint: Joint, verb: int) -> bool:
    """With no comma to set it off, the phrase must hang from the main verb alone, and that verb must not need it."""
    tops = {
        word.head for word in tree.words[joint.start : tree.stop] if word.head < joint.start and word.part != "PUNCT"
    }
    before = tree.words[verb + 1 : joint.start]
    is_last_verb = all(word.part != "VERB" or at == tree.predicate(verb) for at, word in enumerate(before, verb + 1))
    needs_it = rules.needs_more.within(tree, 0, joint.start) or rules.modals.within(tree, 0, joint.start)
    is_bare = tree[joint.start - 1].part in ("VERB", "AUX") and not rules.verb_final
    return (
        tops == {tree.predicate(verb)} and tree[min(tops)].part == "VERB" and is_last_verb and not (needs_it or is_bare)
    )


def _has_infinitive(rules: Splitting, tree: Tree, start: int) -> bool:
    """Whether the phrase has an infinitive of its own. Without one, Dutch "om" is only a preposition."""
    stop = next((at for at in range(start, tree.stop) if rules.is_opener(tree, at)), tree.stop)
    return any(
        "VerbForm=Inf" in tree[at].features and (not rules.verb_final or tree[at - 1].part == "ADP")
        for at in range(start, stop)
    )


def examples(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    rest = range(joint.stop, tree.stop)
    if not is_phrase(rules, tree, joint.stop, tree.stop) or rules.focus.at(tree, joint.start - 1):
        return None
    if joint.has("purpose") and not _has_infinitive(rules, tree, joint.stop):
        return None
    verb = main_verbs(rules, tree, 0, joint.start)[-1]
    # A second comma may only close an aside, and after a later verb the phrase may be that verb's.
    is_set_off = tree.commas(verb, joint.stop) == [joint.start] and not any(
        map(tree.is_finite, range(verb + 1, joint.start))
    )
    if joint.has("loose") and not is_set_off and not _is_loose_end(rules, tree, joint, verb):
        return None
    is_colon = tree[joint.start].text == ":"
    is_list = rules.coordinators.within(tree, joint.stop, tree.stop) or (
        is_colon and tree.commas(joint.stop, tree.stop)
    )
    # A list may go on in the case of the noun before it, or be the second of two.
    items = (at for at in rest if at == joint.stop or rules.coordinators.at(tree, at - 1))
    is_inflected = any(rules.like_objects.at(tree, at) and tree[at].text.islower() for at in items)
    is_second = rules.drops_copula and any(word.text == ":" for word in tree.words[: joint.start])
    if is_inflected or is_second or (joint.has("list") and not is_list):
        return None
    # The main clause's own participle or infinitive may still be to come.
    is_purpose = (
        tree[joint.stop].values("VerbForm") == {"Inf"} or joint.has("purpose") or tree[joint.stop].part == "ADP"
    )
    if not is_purpose and any(tree[at].part == "VERB" and tree[at].head < joint.start for at in rest):
        return None
    # After a colon, "These are" needs a plural to point at.
    if is_colon and not any(
        tree[at].part == "NOUN" and "Number=Plur" in tree[at].features for at in (joint.start - 2, joint.start - 1)
    ):
        return None
    return replace(joint, verb=verb)


def gerund(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    last = clauses(rules, tree, 0, joint.start)[0][-1]
    if last.opener is not None or not is_phrase(rules, tree, joint.stop, tree.stop):
        return None
    # A second gerund would be left as it is.
    verbs = (at for at in range(last.verb + 1, tree.stop) if tree[at].part == "VERB" and at != joint.stop)
    if any(tree[at].relation == "conj" or joint.link.pattern.ends_at(tree, at) for at in verbs):
        return None
    if tree.subject(joint.stop) is not None or tree[last.verb].values("Mood") - {"Ind"}:
        return None
    # A gerund after "wants to go" may be part of what is wanted.
    if any("VerbForm=Inf" in word.features for word in tree.words[last.verb : joint.start]):
        return None
    subject = subject_of(tree, last.verb)
    if subject is not None and may_be_object(rules, tree, subject, last.verb):
        return None
    return replace(joint, verb=last.verb, noun=subject)
