from export.parser.universal.treebank import fold

SENTENCE = """# text = Quero vendê-lo por R$ 5 na feira.
1 Quero _ VERB _ Number=Sing 0 root _ _
2-3 vendê-lo _ _ _ _ _ _ _ _
2 vender _ VERB _ VerbForm=Inf 1 xcomp _ _
3 lo _ PRON _ Case=Acc 2 obj _ _
4 por _ ADP _ _ 5 case _ _
5 R$ _ SYM _ _ 2 obl _ _
6 5 _ NUM _ _ 5 nummod _ _
7-8 na _ _ _ _ _ _ _ _
7 em _ ADP _ _ 9 case _ _
8 a _ DET _ Gender=Fem 9 det _ _
9 feira _ NOUN _ Typo=Yes 2 obl _ SpaceAfter=No
10 . _ PUNCT _ _ 1 punct _ _""".replace(" ", "\t")


def test_words_are_folded_onto_the_tokens_of_the_text():
    tree = fold(SENTENCE)
    assert [(word.text, word.tag, word.relation, tree[word.head].text, *word.features) for word in tree] == [
        ("Quero", "VERB", "root", "Quero", "Number=Sing"),
        ("vendê-lo", "VERB", "xcomp", "Quero", "VerbForm=Inf"),
        ("por", "ADP", "case", "R"),
        ("R", "SYM", "obl", "vendê-lo"),
        ("$", "PUNCT", "punct", "R"),
        ("5", "NUM", "nummod", "R"),
        ("na", "ADP", "case", "feira", "Gender=Fem"),
        ("feira", "NOUN", "obl", "vendê-lo"),
        (".", "PUNCT", "punct", "Quero"),
    ]
