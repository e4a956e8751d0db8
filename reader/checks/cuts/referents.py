"""Which noun an aside is about, whether it narrows that noun, and whether a pronoun would find it again."""

from reader.checks.cuts.clauses import main_verbs, subject_of
from reader.language.splitting import Splitting
from reader.language.tree import NOUNS, Tree, Word

_NAME_PARTS = ("flat", "fixed", "compound")
_BEFORE_NOUN = ("det", "amod", "nummod", "compound", "nmod:poss")


def phrase_start(tree: Tree, noun: int) -> int:
    """Where the noun's article and adjectives begin."""
    before = [min(tree.below(n)) for n in tree.children(noun, *_BEFORE_NOUN) if n < noun]
    return min([noun, *before])


def name_stop(tree: Tree, noun: int) -> int:
    """Where the name that starts at this word, or follows it, ends."""
    stop = noun + 1
    for at in range(noun + 1, len(tree)):
        if tree[at].text[0].isupper():
            stop = at + 1
        elif not (tree[at].relation.startswith(_NAME_PARTS) and tree[at].text.isalpha()):
            break
    return stop


def is_name(tree: Tree, noun: int) -> bool:
    named = tree[noun].part == "PROPN" and tree[noun].text[0].isupper()
    return named or any(n == noun + 1 and tree[n].part == "PROPN" for n in tree.children(noun, "appos", "flat"))


def described(rules: Splitting, tree: Tree, noun: int) -> Word:
    """The noun, with the gender and number that its article shows."""
    start = phrase_start(tree, noun)
    article = next((n for n in (start, start - 1) if 0 <= n < noun and tree[n].lower in rules.settled), noun)
    return rules.settle(tree[noun], tree[article])


def with_verb(rules: Splitting, tree: Tree, noun: int, verb: int | None) -> Word:
    """A verb's ending is better evidence than the noun's tag: it shows that a doctor is a woman."""
    word = described(rules, tree, noun)
    if verb is None:
        return word
    has_gender = "Tense=Past" in tree[verb].features or not tree.is_finite(verb)
    return word.showing(tree[verb].only("Number", *["Gender"] * has_gender).features)


def _is_head(tree: Tree, at: int) -> bool:
    word = tree[at]
    in_name = word.relation.startswith(_NAME_PARTS) or word.relation == "appos" and word.head == at - 1
    return word.part in NOUNS and not in_name and word.relation != "nmod:poss" and not tree.enclosed[at]


def nouns_before(rules: Splitting, tree: Tree, comma: int) -> list[int]:
    """The nouns of "the roof of the house" before a comma, nearest first. An aside may be about any of them."""
    nouns: list[int] = []
    for at in reversed(range(comma)):
        word = tree[at]
        if tree.enclosed[at] or word.relation.startswith(_NAME_PARTS):
            continue
        if _is_head(tree, at):
            nouns.append(at)
        elif word.part not in (*NOUNS, "ADJ", "DET", "NUM", "X") and not rules.of.at(tree, at):
            if word.relation not in _BEFORE_NOUN:
                break
    return nouns


def antecedent(rules: Splitting, tree: Tree, comma: int, clause: int, signs: list[Word]) -> tuple[int, bool] | None:
    """The noun that the parser hangs the aside on, if it agrees with `signs`, and whether no other one does.

    Others may agree only if one pronoun would stand for them all.
    """
    top = next((n for n in tree.above(clause) if tree[n].head < comma), None)
    if top is None:
        return None
    noun = tree[top].head
    while tree[noun].part in (*NOUNS, "X") and not _is_head(tree, noun) and tree[noun].head < noun:
        noun = tree[noun].head
    fitting = [
        n
        for n in nouns_before(rules, tree, comma)
        if all(described(rules, tree, n).agrees(sign, ("Number", "Gender", "Case")) for sign in signs)
        and not _is_bare(rules, tree, n)
    ]
    if noun not in fitting or tree[noun].relation == "conj" or any(n < comma for n in tree.children(noun, "conj")):
        return None
    kinds = {described(rules, tree, n).only("Number", "Gender").features for n in fitting}
    return (noun, len(fitting) == 1) if len(kinds) == 1 else None


def _is_bare(rules: Splitting, tree: Tree, noun: int) -> bool:
    """A bare noun after "of", as in "a cup of tea", only says what kind."""
    is_common = not is_name(tree, noun) and tree[noun].values("Number") == {"Sing"} and tree[noun].text.islower()
    has_article = rules.definite.within(tree, noun - 1, noun + 1)
    return rules.has_articles and is_common and rules.of.at(tree, noun - 1) and not has_article


def is_narrowed(rules: Splitting, tree: Tree, noun: int) -> bool:
    """Whether an aside may be what picks the noun out: "Drivers who drink" is not "Drivers. They drink"."""
    start = phrase_start(tree, noun)
    if rules.quantifiers.within(tree, start, noun + 1) or rules.pointers.within(tree, start, noun + 1):
        return True
    if is_name(tree, noun):
        return False
    word = described(rules, tree, noun)
    counted = bool(tree.children(noun, "nummod")) or rules.vague.at(tree, word.head)
    plural = "Number=Sing" not in word.features
    definite = rules.definite.within(tree, max(start - 1, 0), noun + 1)
    if rules.commas_tell:
        # Careless writers put a comma before any clause, and harm is done where the noun is a whole class.
        return plural and not definite and not counted and word.relation.startswith("nsubj")
    if any("Degree=Sup" in tree[n].features for n in range(start, noun)) or (plural and not counted):
        return True
    verbs = main_verbs(rules, tree, 0, noun + 1)
    if not verbs:
        return not (definite and start == noun)
    is_event = "Tense=Past" in tree[verbs[-1]].features or "Variant=Short" in tree[verbs[-1]].features
    is_definition = tree[verbs[-1]].part == "PUNCT" or word.relation in ("root", "xcomp")
    return not (is_event or is_definition or (definite and start == noun))


def has_rival(rules: Splitting, tree: Tree, noun: int, pronoun: Word, stop: int) -> bool:
    """Whether a pronoun at `stop` could be taken for a nearer noun, or for the subject of the sentence before."""
    subjects = {subject_of(tree, verb) for verb in main_verbs(rules, tree, 0, stop)}
    others = {n for n in range(noun + 1, stop) if _is_head(tree, n)} | subjects
    if noun in subjects:
        # A pronoun stays with the subject, unless an object or another subject draws it away.
        others = {n for n in others if n is not None and tree[n].relation.startswith(("obj", "iobj", "nsubj", "obl:a"))}
    features = ("Number",) if "Number=Plur" in pronoun.features else ("Number", "Gender")
    return any(
        n not in (None, noun) and described(rules, tree, n).agrees(pronoun, features) for n in others if n is not None
    )
