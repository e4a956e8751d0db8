import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.paths import ASSETS
from reader.speech.espeak import EspeakSpeaker, phonemes
from reader.speech.speech import SAMPLES_A_SECOND
from reader.speech.voice import _load, _sentences, voice
from reader.speech.words import Wording
from tests.samples import EVERY_LANGUAGE, FRENCH, OTHERS, PARAGRAPHS


@pytest.fixture(autouse=True, scope="module")
def every_language(packs):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in EVERY_LANGUAGE.items():
            patch.setenv(name, value)
        yield


@pytest.mark.parametrize("code", OTHERS)
def test_every_word_is_heard_at_its_time(code):
    text = PARAGRAPHS[code]
    assert isinstance(_load(code)[0], EspeakSpeaker)
    (speech,) = voice().speak(text)
    assert [text[word.start : word.end] for word in speech.words] == [word.strip(".,") for word in text.split()]
    samples = np.frombuffer(speech.samples, "<i2").astype(float)
    for word in speech.words:
        assert np.abs(samples[int(word.begins * SAMPLES_A_SECOND) : int(word.ends * SAMPLES_A_SECOND)]).max() > 100
    lengths = [(word.end - word.start, word.ends - word.begins) for word in speech.words]
    assert np.corrcoef(np.array(lengths).T)[0, 1] > 0.7


def test_each_sentence_gets_the_voice_of_its_language():
    text = "\n\n".join([*PARAGRAPHS.values(), FRENCH, "hotel"])
    assert [code for *_, code in _sentences(text, "nl")] == [*PARAGRAPHS, "nl", "nl"]


def test_speed_changes_the_length_and_english_is_sounded_as_before():
    before = phonemes("en-us", "Tell us first.")
    slow, usual, fast = (len(next(voice().speak(PARAGRAPHS["nl"], speed)).samples) for speed in (0.5, 1, 2))
    assert 1.6 < slow / usual < 2.5
    assert 1.6 < usual / fast < 2.5
    assert phonemes("en-us", "Tell us first.") == before


@pytest.mark.parametrize(
    ("code", "written", "said"),
    [
        ("nl", "€ 35,50 of €1.200,- voor 10-12 mg", "35 euro en 50 cent of 1.200 euro voor 10 tot 12 milligram"),
        ("pt", "R$ 35,05 ou R$ 2 milhões, 1 mg", "35 reais e 5 centavos ou 2 milhões de reais, 1 miligrama"),
        ("da", "kr. 1.200 eller 35,50 kr. for 5 kg", "1.200 kroner eller 35 kroner og 50 øre for 5 kilo"),
        ("ru", "1 200 000 руб. или 352 ₽", "1200000 рублей или 352 рубля"),
        ("ru", "21 мг, 11 мг, 2,5 кг в 2020 300", "21 миллиграмм, 11 миллиграммов, 2,5 килограмма в 2020 300"),
    ],
)
def test_sums_and_doses_are_said_in_full(code, written, said):
    words = Wording(ASSETS / code / "voice" / "wording.toml").words(written, 0, len(written))
    assert " ".join(word.said for word in words) == said


@settings(max_examples=40)
@given(st.sampled_from(OTHERS), st.text(max_size=4) | st.text(alphabet='яø1 .,—€<>\n"[]😀', max_size=20))
def test_any_text_gives_words_in_order(code, text):
    for speech in voice().speak(text, 2, hint=code):
        places = [speech.start, *(at for word in speech.words for at in (word.start, word.end)), speech.end, len(text)]
        times = [0, *(at for word in speech.words for at in (word.begins, word.ends))]
        assert places == sorted(places)
        assert times == sorted(times)
        assert times[-1] < len(speech.samples) / 2 / SAMPLES_A_SECOND
