import io

import docx
import pytest
from lxml import html
from PIL import Image, ImageDraw, ImageFont

from reader.documents import Block, open_document
from reader.documents.hyphens import join_lines
from reader.documents.language import main_language
from reader.documents.pages.scans import UNREAD
from reader.handouts import make_handout, write_handout
from reader.paths import EXTENSION
from tests.documents.samples import FILES
from tests.samples import EVERY_LANGUAGE, FRENCH, PARAGRAPHS

BROKEN = {
    "nl": "gemeente|belasting fietsen|stallingsbeleid zee-|egel oud-|leerling EU-|land ver|huizing in-| en",
    "pt": "paga|mento segunda-|feira enviá-|lo tornou-|se ex-|aluno aná|lise clas|se disse|-lhe",
    "ru": "прави|тельство кто-|то кто-|нибудь по-|русски из-|за научно-|технический ле|то во-|первых",
    "da": "bolig|støtte skolebus|ordningen tv-|avis ansøg|ning børne-| og",
}


@pytest.fixture(autouse=True)
def every_language(packs, monkeypatch):
    for name, value in EVERY_LANGUAGE.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize("code", BROKEN)
def test_line_end_hyphens(code):
    pairs = [word.replace("_", " ").split("|") for word in BROKEN[code].replace("| ", "|_").split()]
    joined = [join_lines([f"{PARAGRAPHS[code]} {before.rstrip('-')}-", f"{after} 1"]) for before, after in pairs]
    assert [text[len(PARAGRAPHS[code]) + 1 : -2] for text in joined] == list(map("".join, pairs))


@pytest.mark.parametrize("name", ["libreoffice.docx", "libreoffice.odt", "libreoffice.pdf"])
def test_a_file_says_its_language(name):
    assert {block.language[:2] for block in open_document(FILES / name)} == {"en"}


@pytest.mark.parametrize(("code", "encoding"), [("ru", "cp1251"), ("pt", "cp1252"), ("da", "cp1252")])
def test_a_text_file_in_its_countrys_old_encoding(code, encoding):
    assert [block.text for block in open_document(PARAGRAPHS[code].encode(encoding), "a.txt")] == [PARAGRAPHS[code]]


def test_a_russian_line_in_a_scan_is_never_dropped_in_silence():
    font = ImageFont.truetype(EXTENSION / "reading/fonts/andika-cyrillic-400-normal.woff2", 32)
    page = Image.new("RGB", (900, 200), "white")
    ImageDraw.Draw(page).text((40, 30), "Please read this letter with care.", "black", font_size=32)
    ImageDraw.Draw(page).text((40, 110), "Жильцы обязаны заблаговременно уведомить", "black", font)
    page.save(file := io.BytesIO(), "png")
    assert UNREAD in " ".join(block.text for block in open_document(file.getvalue(), "a.png"))


def test_a_label_decides_only_where_the_words_cannot():
    assert main_language(list(open_document(b"<html lang=nl-BE><h1>Hotel</h1>", "a.html"))) == "nl"
    assert main_language([Block("paragraph", PARAGRAPHS["da"], language="en-US")]) == "da"


def test_a_handout_speaks_the_documents_language_and_marks_the_others(simplifier):
    blocks = [Block("paragraph", text) for text in (*[PARAGRAPHS["ru"]] * 4, PARAGRAPHS["en"], FRENCH)]
    handout = make_handout(simplifier, "Ремонт", blocks, ["original", "plain"])
    assert handout.versions[1].blocks[0].text != PARAGRAPHS["ru"]
    assert {term.language for term in handout.versions[0].glossary} == {"ru", "en"}
    write_handout(handout, "html", file := io.BytesIO())
    page = html.fromstring(file.getvalue())
    assert page.xpath("/html/@lang | //article[1]/p/span/@lang") == ["ru", "en", "fr"]
    assert page.xpath("//article[1]/*[self::h2 or @class='note']/text()") == ["Уровень: оригинал.", "Что значат слова"]
    write_handout(handout, "docx", file := io.BytesIO())
    word = docx.Document(file)
    assert word.styles.element.xpath("w:docDefaults//w:lang/@w:val") == ["ru-RU"]
    assert word.element.xpath("//w:lang/@w:val")[:2] == ["en-US", "fr-FR"]
