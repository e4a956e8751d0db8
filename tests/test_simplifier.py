import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.errors import InputError
from reader.options import LEVELS, LONGEST_TEXT_CHARACTERS

LETTER = (
    "Tenants are required to notify the landlord prior to commencing any alterations, although minor repairs may be "
    "undertaken without consent. The library, which was constructed in 1904, will remain closed until inspectors have "
    "ascertained the extent of the damage, and residents are consequently advised to utilise the mobile service."
)
FACTS = [
    ("Administer ½ tablet approximately 2 hours prior to the procedure.", ["½", "2 hours"]),
    ("Professor Şahin subsequently relocated from Łódź to São Paulo.", ["Şahin", "Łódź", "São Paulo"]),
    ("Households earning ≤ ₹80,000 are not required to submit additional documentation.", ["≤ ₹80,000", r"\bnot\b"]),
    ("Do not discontinue the medication unless your physician instructs you to.", ["Do not", "unless"]),
    ("Store the vaccine at −20 °C and utilise it within 6 hours.", ["−20 °C", "6 hours"]),
    (
        "Enquiries should be submitted to tenant_help@example.org by 05/11/2030.",
        ["tenant_help@example.org", "05/11/2030"],
    ),
    ("Excessive consumption may exacerbate the symptoms.", [r"\b(may|might|can|could)\b"]),
]


def sentences(simplifier, text, **options):
    return [sentence for paragraph in simplifier.simplify(text, **options) for sentence in paragraph.sentences]


def test_each_level_is_easier_than_the_source_and_no_harder_than_the_last(simplifier):
    texts = [LETTER, *(simplifier.simplify(LETTER, level)[0].text for level in LEVELS)]
    source, light, plain, easiest = (simplifier.language.grade(text, text.count(".")) for text in texts)
    assert source > light >= plain >= easiest
    assert source - plain >= 3


@pytest.mark.parametrize("decoding", ["greedy", "beam"])
@pytest.mark.parametrize(("source", "facts"), FACTS)
def test_fragile_facts_survive_a_rewrite(simplifier, source, facts, decoding):
    (sentence,) = sentences(simplifier, source, level="easiest", decoding=decoding)
    assert sentence.status == "simplified"
    assert [fact for fact in facts if not re.search(fact, sentence.text)] == []


def test_an_easy_sentence_is_left_alone(simplifier):
    (sentence,) = sentences(simplifier, "We will send you a letter.")
    assert (sentence.status, sentence.text) == ("already_easy", "We will send you a letter.")


@pytest.mark.parametrize(
    "text",
    [
        "for (int i = 0; i < total; i++) { accumulate(values[i]); }",
        "def initialise(configuration):\n    return configuration.validate()",
        "```\nterminate the process immediately\n```",
        "E = mc^2 + ∑ x_i / (n − 1)",
        "Amara Nwosu, Felix Brandt, Priya Raman and Oliver Chandler",
        "Le locataire doit prévenir le propriétaire avant de commencer les travaux.",
        "Der Mieter muss den Vermieter vorher informieren.",
        "Орендар зобов'язаний заздалегідь повідомити власника.",
        "入居者は事前に家主へ通知しなければなりません。",
    ],
)
def test_what_is_not_english_prose_is_skipped_with_a_reason(simplifier, text):
    (paragraph,) = simplifier.simplify(text)
    assert paragraph.text == text
    assert {(sentence.status, bool(sentence.reason)) for sentence in paragraph.sentences} == {("skipped", True)}


def test_a_named_language_without_a_pack_is_skipped(simplifier):
    (paragraph,) = simplifier.simplify(LETTER, language="de-AT")
    assert (paragraph.text, paragraph.language) == (LETTER, "de")


def test_a_very_long_sentence_is_never_cut(simplifier):
    clauses = [
        f"the tenant of flat {number} shall notify the landlord prior to any alteration" for number in range(100, 130)
    ]
    for joint in ("; ", ", and "):
        (sentence,) = sentences(simplifier, "Moreover, " + joint.join(clauses) + ".")
        assert re.findall(r"\d+", sentence.text) == [str(number) for number in range(100, 130)]


def test_list_marks_and_footnotes_stay_in_place(simplifier):
    (paragraph,) = simplifier.simplify("- utilise the rear entrance\n- Notify us prior to departure.[3]")
    assert re.fullmatch(r"- use [^.\n]+\n- [A-Z][^\n]+\.\[3\]", paragraph.text)


def test_a_sentence_reads_the_same_alone_and_among_threads(simplifier):
    alone = [sentences(simplifier, source)[0].text for source, _ in FACTS]
    with ThreadPoolExecutor(2) as pool:
        together = list(
            pool.map(lambda text: sentences(simplifier, text), [" ".join(source for source, _ in FACTS)] * 2)
        )
    assert [[sentence.text for sentence in result] for result in together] == [alone, alone]


@given(
    st.lists(
        st.sampled_from(["utilise", "the", "Fee", ".", ";", "\n", "😀", "(", '"', "12", "—", "\x00", "é", " ", "not"]),
        max_size=12,
    )
)
def test_sentences_point_into_their_paragraph(simplifier, parts):
    for paragraph in simplifier.simplify(" ".join(parts)):
        rebuilt = paragraph.source
        for sentence in reversed(paragraph.sentences):
            assert paragraph.source[sentence.start : sentence.end] == sentence.source
            assert (sentence.status == "simplified") == (sentence.text != sentence.source)
            rebuilt = rebuilt[: sentence.start] + sentence.text + rebuilt[sentence.end :]
        assert rebuilt == paragraph.text


@pytest.mark.parametrize(
    "options",
    [
        {"level": "hard"},
        {"decoding": "random"},
        {"language": "English!"},
        {"text": b"x"},
        {"text": "\ud800"},
        {"text": "a" * (LONGEST_TEXT_CHARACTERS + 1)},
    ],
)
def test_bad_input_gets_a_clear_error(simplifier, options):
    with pytest.raises(InputError, match="^The "):
        simplifier.simplify(**{"text": "Hello.", **options})


def test_reading_loads_no_training_library(packs):
    script = "import sys, reader; reader.Simplifier().simplify('Utilise it.'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"torch", "transformers", "optimum", "huggingface_hub", "nltk"}.isdisjoint(loaded)
