"""Joints at a relative clause, participle or apposition that only adds a fact about its noun."""

from dataclasses import replace

from reader.checks.cuts.clauses import clauses, has_subject, is_phrase, main_verbs, only_verb, subject_of
from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import antecedent, is_name, is_narrowed, nouns_before
from reader.language.splitting import Kind, Splitting
from reader.language.tree import Tree

# A place or date this short, as in ", in Leeds", still belongs to the aside.
PLACE_WORDS = 4
# An aside in mid-sentence ends at one of this many commas.
MOST_COMMAS = 3


def narrows(rules: Splitting, tree: Tree, joint: Joint, noun: int) -> bool:
    only_adds = (
        joint.has("adds") and "Number=Sing" in tree[noun].features and not tree[noun].relation.startswith("nsubj")
    )
    return joint.kind is not Kind.APPOSITION and not only_adds and is_narrowed(rules, tree, noun)


def _about(rules: Splitting, tree: Tree, joint: Joint, inside: int) -> Joint | None:
    """The joint with its noun. `inside` is a word of the aside."""
    links = range(joint.start, joint.stop)
    signs = [
        rules.settle(tree[at], tree[at]).only("Gender", "Number") for at in links if tree[at].lower in rules.settled
    ]
    if joint.kind is Kind.RELATIVE:
        signs.append(rules.agreement(tree, inside))
    elif joint.kind is Kind.PARTICIPLE:
        signs += [rules.agreement(tree, inside), tree[inside].only("Case")]
    elif joint.kind is Kind.APPOSITION:
        signs.append(tree[inside].only("Number"))
    found = antecedent(rules, tree, joint.start, inside, signs)
    if found is None or narrows(rules, tree, joint, found[0]):
        return None
    return replace(joint, noun=found[0], is_sure=found[1])


def _is_object(rules: Splitting, tree: Tree, joint: Joint, verb: int) -> bool:
    """Where a clause needs no subject, "which" may be the object of "which he finished" or "which people read"."""
    if not rules.drops_copula or joint.noun is None or "Animacy=Anim" in tree[joint.noun].features:
        return False
    has_none = any(subject_of(tree, at) is None for at in main_verbs(rules, tree, 0, joint.start))
    is_bare = "Voice=Act" in tree[verb].features and not tree.children(verb, "obj", "xcomp", "ccomp")
    return is_bare and (has_none or "Number=Plur" in tree[verb].features)


def _relative(rules: Splitting, tree: Tree, joint: Joint, stop: int) -> Joint | None:
    verb = only_verb(rules, tree, joint.stop, stop)
    if verb is None or tree[verb].values("Mood") - {"Ind"}:
        return None
    joint, own = replace(joint, verb=verb), has_subject(rules, tree, verb, joint.stop)
    keeps_form = not joint.has("noun") and not rules.adds_pronoun(joint.link)
    if keeps_form and rules.drops_copula:
        # In a row of like clauses, each picks out its own noun. And "There" cannot borrow a subject.
        is_in_row = sum(word.lower == tree[joint.stop - 1].lower for word in tree.words) > 1
        if is_in_row or not (own or rules.impersonal.at(tree, verb)):
            return None
    if keeps_form and stop == tree.stop:
        # "There" is just as open as the "where" that it replaces, so no noun need be chosen.
        end = joint.start
        # Past another aside, a relative still finds its noun. The same word in a new sentence takes the nearest.
        is_past_aside = any(tree.commas(main, end) for main in main_verbs(rules, tree, 0, end)[-1:])
        if rules.verb_final and tree[end + 1].part == "PRON" and is_past_aside:
            return None
        # Where verbs come last, they stand between a noun and its clause.
        while rules.verb_final and tree[end - 1].part in ("VERB", "AUX", "ADJ") and not tree.is_finite(end - 1):
            end -= 1
        nouns = nouns_before(rules, tree, end)
        free = [noun for noun in nouns if not is_narrowed(rules, tree, noun)]
        return replace(joint, noun=free[0]) if free and (free[0] == nouns[0] or is_name(tree, free[0])) else None
    if joint.kind is Kind.RELATIVE:
        lead = range(joint.stop, verb)
        if own or not (rules.verb_second or rules.drops_copula or all(rules.before_verb.at(tree, at) for at in lead)):
            return None
        # Where neither case nor order marks the subject, a noun before the verb is one, whatever the parser says.
        is_marked = rules.verb_final or rules.drops_copula or rules.before_verb.at(tree, lead.start)
        if lead and not is_marked and tree[lead.start].part in ("NOUN", "PROPN", "PRON", "DET"):
            return None
    found = _about(rules, tree, joint, verb)
    is_doubtful = found and joint.kind is Kind.RELATIVE and _is_object(rules, tree, found, verb)
    return None if is_doubtful else found


def _apposition(rules: Splitting, tree: Tree, joint: Joint, stop: int) -> Joint | None:
    head = next((at for at in range(joint.stop, stop) if tree[at].head < joint.start), joint.stop)
    if tree[head].relation != "appos" or tree[head].part != "NOUN" or tree[head].text[0].isupper():
        return None
    if rules.like_objects.at(tree, head):
        return None
    # "A, B and C" is a list, and so is "A, B, C".
    rest = tree.commas(joint.stop, stop)
    if any(not rules.is_opener(tree, at + 1) for at in rest) or rules.coordinators.at(tree, stop + 1):
        return None
    if any(at < stop for at in tree.children(head, "conj")) and stop == tree.stop:
        return None
    # So is "by A in the north, B in the west and C", whatever the parser joins C to.
    if stop == tree.stop and rules.coordinators.within(tree, head, stop) and not is_name(tree, joint.start - 1):
        return None
    found = _about(rules, tree, joint, head)
    if found is None or found.noun is None or (joint.has("name") and not is_name(tree, found.noun)):
        return None
    return found


def _participle(rules: Splitting, tree: Tree, joint: Joint, stop: int) -> Joint | None:
    verb = joint.stop
    # Before a noun of its own, it is only an adjective.
    if tree[verb].relation == "amod" or (tree[verb + 1].part == "NOUN" and "Case=Nom" in tree[verb + 1].features):
        return None
    # A second participle would be left as it is.
    for at in range(verb + 2, stop):
        is_joined = rules.coordinators.at(tree, at - 1) or tree[at - 1].text == ","
        is_alike = rules.agreement(tree, at).agrees(rules.agreement(tree, verb)) and rules.finite_forms(tree[at].lower)
        is_twin = is_alike or (tree[at].part == "ADJ" and tree[at + 1].part == "ADP")
        if (
            is_joined and is_twin and (tree[at].part in ("VERB", "ADJ") or "VerbForm=Part" in tree[at].features)
        ) or at in tree.children(verb, "conj"):
            return None
    found = _about(rules, tree, replace(joint, verb=verb), verb)
    # In "X is a town in Y, located on the river", the parser often picks Y.
    defined = (at for at in range(joint.start) if tree[at].part == "NOUN" and tree.children(at, "cop"))
    return None if found and any(at != found.noun for at in defined) else found


def _may_have_closed(rules: Splitting, tree: Tree, start: int, stop: int) -> bool:
    """An aside ends at its first comma, but for one that parts a list or opens another aside."""
    for comma in tree.commas(start, stop):
        after = tree[comma + 1]
        is_list = rules.coordinators.within(tree, comma, stop) and after.part not in ("ADP", "DET", "CCONJ")
        if not (is_list or rules.opens_aside(tree, comma) or "VerbForm=Part" in after.features):
            is_place = after.part == "PROPN" or (after.part == "ADP" and tree[comma + 2].part in ("PROPN", "NUM"))
            if not is_place or stop - comma > PLACE_WORDS:
                return True
    return False


def aside(rules: Splitting, tree: Tree, joint: Joint, stop: int) -> Joint | None:
    """The aside runs from the link to `stop`."""
    if tree[joint.start - 1].part in ("ADP", "PART", "SCONJ") or _may_have_closed(rules, tree, joint.stop, stop):
        return None
    if joint.kind in (Kind.RELATIVE, Kind.OBLIQUE):
        return _relative(rules, tree, joint, stop)
    if not is_phrase(rules, tree, joint.stop, stop):
        return None
    return (_apposition if joint.kind is Kind.APPOSITION else _participle)(rules, tree, joint, stop)


def inner_aside(rules: Splitting, tree: Tree, joint: Joint) -> Joint | None:
    """An aside between two commas, as in "The mill, which was built in 1820, is now a school"."""
    for close in tree.commas(joint.stop, tree.stop)[:MOST_COMMAS]:
        found = aside(rules, tree, joint, close) if tree[close].text == "," and close > joint.stop else None
        if found is None or found.noun is None or not found.is_sure or joint.kind is Kind.OBLIQUE:
            continue
        # What follows must be the main clause going on, and no more of the aside.
        if any(joint.start < word.head < close and word.part != "PUNCT" for word in tree.words[close:]):
            continue
        main = main_verbs(rules, tree, close + 1, tree.stop)
        resumes = main and all(rules.before_verb.at(tree, at) for at in range(close + 1, main[0]))
        opens = tree.below(found.noun)[0] == 0 and tree[0].part != "ADP" and not tree.commas(0, joint.start)
        if resumes and opens and tree.subject(main[0]) == found.noun and not clauses(rules, tree, 0, joint.start)[0]:
            return replace(found, close=close)
        # Told last, an event would seem to come last. So only a lasting fact about a name may move.
        lasts = joint.kind is Kind.APPOSITION or (found.verb is not None and "Tense=Pres" in tree[found.verb].features)
        goes_on = resumes or tree[close + 1].part in ("ADP", "VERB", "AUX")
        if lasts and goes_on and is_name(tree, found.noun) and tree[found.noun].relation.startswith("nsubj"):
            return replace(found, close=close, goes_last=True)
    return None
