"""The same paragraphs in every format that Plainread opens."""

import re
from email.message import EmailMessage
from html import escape
from pathlib import Path

import docx
import pypdfium2
from playwright.sync_api import Playwright

from tests.desktop.driver import launch
from tests.documents.samples import repacked

SCAN = "a scan"
SCAN_DOTS_PER_INCH = 200
STYLE = "body { max-width: 42em; margin: 2em auto; font: 18px/1.5 Georgia, serif }"


def _each(tag: str, paragraphs: list[str]) -> str:
    return "".join(f"<{tag}>{escape(paragraph)}</{tag}>" for paragraph in paragraphs)


def web_page(paragraphs: list[str]) -> str:
    head = f'<meta charset="utf-8"/><title>Sample</title><style>{STYLE}</style>'
    return f'<html lang="en"><head>{head}</head><body><main>{_each("p", paragraphs)}</main></body></html>'


def _write_print(page: str, pdf: Path, scan: Path, playwright: Playwright) -> None:
    with launch(playwright) as chromium:
        tab = chromium.new_page()
        tab.set_content(page)
        tab.pdf(path=pdf, format="A4", margin=dict.fromkeys(("top", "bottom", "left", "right"), "20mm"))
    with pypdfium2.PdfDocument(pdf) as printed:
        first, *rest = (sheet.render(SCAN_DOTS_PER_INCH / 72).to_pil().convert("L") for sheet in printed)
    first.save(scan, save_all=True, append_images=rest, compression="tiff_lzw")


def write_files(paragraphs: list[str], folder: Path, playwright: Playwright) -> dict[str, Path]:
    text, page, mail = "\n\n".join(paragraphs), web_page(paragraphs), EmailMessage()
    mail.set_content(page, "html")

    def body(content: bytes) -> bytes:
        ours = f"<office:text>{_each('text:p', paragraphs)}</office:text>".encode()
        return re.sub(rb"(?s)<office:text[ >].*</office:text>", lambda _: ours, content)

    contents = {
        "txt": text.encode(),
        "md": text.encode(),
        "html": page.encode(),
        "eml": mail.as_bytes(),
        "odt": repacked("libreoffice.odt", {"content.xml": body}),
        "epub": repacked("pandoc.epub", {"EPUB/text/ch001.xhtml": page.encode()}),
    }
    stem = folder / "sample"
    for suffix, content in contents.items():
        stem.with_suffix(f".{suffix}").write_bytes(content)
    word = docx.Document()
    for paragraph in paragraphs:
        word.add_paragraph(paragraph)
    word.save(f"{stem}.docx")
    _write_print(page, stem.with_suffix(".pdf"), stem.with_suffix(".tiff"), playwright)
    names = {"txt": "text", "md": "Markdown", "html": "HTML", "eml": "mail", "odt": "OpenDocument", "epub": "EPUB"}
    names |= {"docx": "Word", "pdf": "PDF", "tiff": SCAN}
    return {name: stem.with_suffix(f".{suffix}") for suffix, name in names.items()}
