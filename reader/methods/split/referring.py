"""Name again, at the head of a new sentence, the noun that it is about."""

from reader.checks.cuts.joint import Joint
from reader.checks.cuts.referents import described, has_rival, is_name, name_stop, phrase_start, with_verb
from reader.language.splitting import Splitting, pick
from reader.language.tree import Tree

# A phrase this short is said again in full.
SHORT_PHRASE_WORDS = 3
LONGEST_NAME_WORDS = 5


def _said_again(tree: Tree, start: int, stop: int) -> str:
    """Without the capital that it had only for opening the sentence."""
    text, first = tree.span(start, stop), tree[start]
    is_plain = not start and first.part not in ("PROPN", "X") and first.text.istitle() and first.text != "I"
    return text[0].lower() + text[1:] if is_plain else text


def _pronoun(rules: Splitting, tree: Tree, joint: Joint, noun: int, verb: int | None) -> str | None:
    word = with_verb(rules, tree, noun, verb)
    if joint.goes_last or has_rival(rules, tree, noun, word, joint.start):
        return None
    several = any(at < joint.start for at in tree.children(noun, "conj"))
    if several or rules.vague.at(tree, noun) or not word.agrees(described(rules, tree, noun)):
        # "Tom and Ann", or "half of them", is "they" where that has no gender.
        return pick(rules.pronouns, word.features & {"Number=Plur"})
    # Only an article or a verb tells a name's gender.
    is_told = phrase_start(tree, noun) < noun or (verb is not None and rules.agreement(tree, verb).values("Gender"))
    return pick(rules.pronouns, word.features if is_told or word.part == "NOUN" else word.only("Number").features)


def _name(rules: Splitting, tree: Tree, noun: int, stop: int) -> str | None:
    start, end = phrase_start(tree, noun), name_stop(tree, noun)
    # "do Brasil" has its article inside the preposition.
    if tree[start - 1].part == "ADP" and rules.definite.at(tree, start - 1):
        return None
    # A title goes: "mayor Lene Holm" is "Lene Holm". But "the river Tyne" stays whole.
    has_title = tree[noun].part == "NOUN" and (tree[noun].text[0].islower() or not noun)
    if has_title and end - noun > 2 and rules.has_articles:
        start, stop = noun + 1, end
    ends_in_letter = end - start > 1 and len(tree[end - 1].text) == 1
    is_whole = end == stop and end - start <= LONGEST_NAME_WORDS and not rules.indefinite.at(tree, start)
    return _said_again(tree, start, end) if is_whole and not ends_in_letter else None


def _common_noun(rules: Splitting, tree: Tree, noun: int, stop: int, verb: int | None) -> str | None:
    word, start = with_verb(rules, tree, noun, verb), phrase_start(tree, noun)
    is_subject, indefinite = word.relation.startswith("nsubj"), rules.indefinite.within(tree, start, noun + 1)
    # "A cat sleeps and hunts" is about all cats, but "this cat" is one.
    if indefinite and is_subject and (verb is None or "Tense=Past" not in tree[verb].features):
        return None
    is_whole = not any(tree.enclosed[start:stop]) and tree[stop - 1].part != "ADP"
    if is_subject and not indefinite and stop - start <= SHORT_PHRASE_WORDS and is_whole:
        return _said_again(tree, start, stop)
    if not word.text[0 if noun else 1 :].islower() or rules.indefinite.at(tree, noun):
        return None
    if rules.definite.at(tree, noun):
        return word.lower
    # A singular with no article that opens the text is often a heading, run together with the true subject.
    if rules.has_articles and noun == 0 and "Number=Plur" not in word.features:
        return None
    demonstrative = pick(rules.demonstratives, word.features)
    return demonstrative and f"{demonstrative} {word.lower}"


def refer(rules: Splitting, tree: Tree, joint: Joint, noun: int, verb: int | None) -> str | None:
    """A pronoun if it can mean nothing else; or else the name, the short phrase, or "this" and the noun."""
    word = tree[noun]
    if word.part == "PRON":
        return _said_again(tree, noun, noun + 1) if rules.personal.at(tree, noun) else None
    if pronoun := _pronoun(rules, tree, joint, noun, verb):
        return pronoun
    is_one = not tree.children(noun, "conj", "nummod") and not rules.vague.at(tree, noun)
    if not (joint.is_sure and is_one and with_verb(rules, tree, noun, verb).agrees(described(rules, tree, noun))):
        return None
    # Where nouns have cases, only a subject is in the right form to be copied.
    is_inflected = word.values("Case") and not word.relation.startswith("nsubj") and not rules.has_articles
    if is_inflected or any(map(str.isdigit, tree.span(phrase_start(tree, noun), noun + 1))):
        return None
    own = [at for at in tree.below(noun) if at < joint.start and tree[at].part != "PUNCT" and not tree.enclosed[at]]
    stop = max([name_stop(tree, noun) - 1, *own]) + 1
    name = _name(rules, tree, noun, stop) if is_name(tree, noun) else None
    return name or (_common_noun(rules, tree, noun, stop, verb) if word.part == "NOUN" else None)
