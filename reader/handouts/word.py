"""Save a handout as a Word file, in real styles, so that a teacher can restyle it in one step."""

import io
from datetime import UTC, datetime
from typing import IO

import docx
import langcodes
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Emu, Pt, RGBColor

from reader.documents.block import BULLET, Block
from reader.handouts.handout import Handout

HEADING_POINTS = (24, 19, 16, 14, 14, 14)
# These fit both A4 and US Letter.
WIDEST_PICTURE, TALLEST_PICTURE = Cm(15), Cm(18)
INDENT_CM = 1.0


def _blank(title: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm(2.5)
    styles = document.styles
    styles["Normal"].font.name, styles["Normal"].font.size = "Arial", Pt(14)
    styles["Normal"].paragraph_format.line_spacing = 1.5
    for rank, points in enumerate(HEADING_POINTS, 1):
        font = styles[f"Heading {rank}"].font
        # The theme's font would win over a named one.
        font.element.rPr.remove(font.element.rPr.rFonts)
        font.size, font.bold, font.italic, font.color.rgb = Pt(points), True, False, RGBColor(0, 0, 0)
    for name, face in ("Note", "Arial"), ("Code", "Courier New"):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.name, style.font.size = styles["Normal"], face, Pt(12)
    return document


def _add(document: Document, block: Block, language: str) -> None:
    match block.kind:
        case "heading":
            document.add_heading(block.text, block.level)
        case "item":
            # Numbers are written out, because the text may refer to "4(b)".
            nested = ("", " 2", " 3")[min(block.level, 3) - 1]
            if block.marker == BULLET:
                document.add_paragraph(block.text, f"List Bullet{nested}")
            else:
                shape = document.add_paragraph(f"{block.marker}\t{block.text}", f"List{nested}").paragraph_format
                shape.left_indent, shape.first_line_indent = Cm(INDENT_CM * block.level), Cm(-INDENT_CM)
        case "table":
            grid = document.add_table(0, len(block.rows[0]), "Table Grid")
            for row in block.rows:
                for cell, text in zip(grid.add_row().cells, row, strict=True):
                    cell.text = text
            document.add_paragraph()
        case "picture" if block.image:
            drawing = document.add_picture(io.BytesIO(block.image))
            scale = min(1, WIDEST_PICTURE / drawing.width, TALLEST_PICTURE / drawing.height)
            drawing.width, drawing.height = Emu(int(drawing.width * scale)), Emu(int(drawing.height * scale))
            drawing._inline.docPr.set("descr", block.text)
        case _:
            document.add_paragraph(block.caption_in(language), "Code" if block.kind == "code" else None)


def _mark_languages(document: Document, handout: Handout) -> None:
    """For Word's spelling check and its reading aloud."""
    document.core_properties.language = handout.language
    for usual in document.styles.element.iter(qn("w:lang")):
        usual.set(qn("w:val"), _locale(handout.language))
    for paragraph in document.element.body.iter(qn("w:p")):
        if paragraph.text and (language := handout.language_of(paragraph.text)) != handout.language:
            for run in paragraph.r_lst:
                run.get_or_add_rPr().append(OxmlElement("w:lang", {qn("w:val"): _locale(language)}))


def _locale(code: str) -> str:
    """Word wants a region too, and the likeliest will do: "pt" gives "pt-BR"."""
    likely = langcodes.Language.get(code, normalize=False).maximize()
    return code if code == "und" else f"{code}-{likely.territory}"


def write_word(handout: Handout, file: IO[bytes]) -> None:
    document = _blank(handout.title)
    for number, version in enumerate(handout.versions):
        if notes := handout.notes(version):
            document.add_paragraph(" ".join(notes), "Note").paragraph_format.page_break_before = number > 0
        for block in version.blocks:
            _add(document, block, handout.language)
        if version.glossary:
            document.add_heading(handout.glossary_title, 2)
        for term in version.glossary:
            paragraph = document.add_paragraph()
            paragraph.add_run(term.word, "Strong")
            paragraph.add_run(f": {term.explanation}")
    _mark_languages(document, handout)
    document.save(file)
