import io
import wave

import docx
import pytest
from lxml import html

from reader.documents import Block, open_document
from reader.errors import Cancelled, InputError
from reader.handouts import ORIGINAL, make_handout, write_handout
from reader.handouts.audio import script
from reader.handouts.handout import NOTE
from reader.options import LEVELS
from reader.paths import EXTENSION
from tests.documents.samples import FILES, GUIDE, outline
from tests.host.processes import HARD

BLOCKS = [Block("paragraph", f"The cat sat. {HARD}"), Block("table", rows=(("Rule", HARD), ("Cost", "£35")))]


def saved(handout, suffix):
    file = io.BytesIO()
    write_handout(handout, suffix, file)
    return file.getvalue()


@pytest.mark.parametrize("suffix", ["docx", "html"])
@pytest.mark.parametrize("source", [GUIDE, FILES / "features.odt"], ids=["guide", "features"])
def test_every_kind_of_block_is_read_back(simplifier, source, suffix):
    handout = make_handout(simplifier, "Guide", open_document(source), [ORIGINAL], glossary=False)
    assert outline(saved(handout, suffix), f"a.{suffix}") == outline(source)


@pytest.mark.parametrize("suffix", ["docx", "html"])
def test_three_levels_with_a_correction_at_one(simplifier, suffix):
    handout = make_handout(simplifier, "Rules", BLOCKS, LEVELS, {("light", HARD): "Tell us first."}, glossary=False)
    lines = outline(saved(handout, suffix), f"a.{suffix}")
    assert lines[::3] == [f"Level: {level}. {NOTE}" for level in LEVELS]
    assert lines[1:3] == ["The cat sat. Tell us first.", (("Rule", "Tell us first."), ("Cost", "£35"))]
    assert all("prior to commencing" not in str(line) and "Tell us first" not in str(line) for line in lines[3:])


def test_each_level_starts_a_new_page_in_word(simplifier):
    handout = make_handout(simplifier, "", [Block("paragraph", "The cat sat.")], LEVELS)
    paragraphs = docx.Document(io.BytesIO(saved(handout, "docx"))).paragraphs
    assert [bool(paragraph.paragraph_format.page_break_before) for paragraph in paragraphs[::2]] == [False, True, True]


def test_the_note_is_the_one_on_screen():
    assert NOTE in (EXTENSION / "reading" / "note.js").read_text("utf-8")


def test_the_glossary_explains_each_hard_word_once_and_no_easy_one(simplifier):
    text = "The doctor gave my dad a pacemaker and a spoon. Pacemakers help. Our pacemakers last."
    handout = make_handout(simplifier, "", [Block("paragraph", text)], [ORIGINAL])
    [term] = handout.versions[0].glossary
    assert (term.word, term.explanation) == ("pacemaker", simplifier.look_up(text, text.index("pacemaker")).explanation)
    assert outline(saved(handout, "docx"))[1:] == ["# What the words mean", f"pacemaker: {term.explanation}"]
    assert term.explanation in saved(handout, "html").decode()


def test_text_stays_text(simplifier):
    nasty = '"><script>alert(1)</script><img src=x onerror=y>&amp;'
    blocks = [Block(kind, nasty, 1, nasty) for kind in ("heading", "paragraph", "item", "picture", "code")]
    blocks += [Block("table", rows=((nasty, nasty),)), Block("paragraph", "The cat sat.")]
    handout = make_handout(
        simplifier, nasty + "\0", blocks, [ORIGINAL, "plain"], {("plain", "The cat sat."): nasty + "\x07"}
    )
    page = html.fromstring(saved(handout, "html"))
    assert not page.xpath("//script | //img | //*[@onerror]")
    assert page.findtext(".//title") == nasty
    assert docx.Document(io.BytesIO(saved(handout, "docx"))).paragraphs[-1].text.count("\x07") == 0
    assert nasty in outline(saved(handout, "docx"))


def test_paragraphs_that_are_known_are_not_rewritten(simplifier, monkeypatch):
    [known] = simplifier.simplify(HARD)
    monkeypatch.setattr(simplifier, "stream", None)
    shares = []
    handout = make_handout(simplifier, "", [Block("paragraph", HARD)], ["plain"], known=[known], progress=shares.append)
    assert (handout.versions[0].blocks[0].text, shares) == (known.text, [1])


def test_audio_says_the_text_and_not_the_code(simplifier):
    blocks = [Block("item", "Sit down.", 1, "2."), Block("code", "x = 1"), Block("picture", "A cat")]
    handout = make_handout(simplifier, "", blocks, [ORIGINAL])
    assert list(script(handout)) == ["2:", "Sit down.", "Picture: A cat"]
    with wave.open(io.BytesIO(saved(handout, "wav"))) as audio:
        assert 1 < audio.getnframes() / audio.getframerate() < 10


def test_bad_choices_and_cancelling(simplifier):
    for levels in [], ["hard"]:
        with pytest.raises(InputError, match="level"):
            make_handout(simplifier, "", BLOCKS, levels)
    with pytest.raises(InputError, match="format"):
        saved(make_handout(simplifier, "", BLOCKS, [ORIGINAL]), "exe")
    with pytest.raises(Cancelled):
        make_handout(simplifier, "", BLOCKS, LEVELS, cancelled=lambda: True)
