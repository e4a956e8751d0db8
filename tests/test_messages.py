"""Every message that a reader can meet is in every catalogue."""

import ast
import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup, Comment

from reader.paths import ASSETS, EXTENSION

READER = Path(__file__).parent.parent / "reader"
CATALOGUES = EXTENSION / "reading" / "messages"
CODES = sorted({path.stem for path in CATALOGUES.iterdir()} | {p.parent.name for p in ASSETS.glob("*/language.toml")})
# Their sentences reach the window or the extension, as reasons and errors.
SPEAKERS = """documents/**/*.py desktop/document.py desktop/shelf.py desktop/store.py desktop/saving.py
desktop/clipboard.py desktop/routes/page.py desktop/routes/documents.py text/*.py rewrite/rewriter.py simplifier.py
model/base.py""".split()
# These have sentences for administrators and programmers too.
OTHERS = {
    "The settings for this computer need fixing. Tell your IT person: {}": "admin.py",
    "The text is too long. The limit is {} characters at a time.": "options.py",
    "That is too long. The limit is {} letters.": "desktop/routes/fields.py",
    "Something went wrong inside Plainread.": "host/exchange.py",
    "The model did not load ({}). Run: plainread doctor": "host/loader.py",
    "Plainread could not download from {} ({}). "
    "The first run needs the internet. Connect, then try again.": "model/base.py",
    "The disk is full. {}": "model/pack.py",
}


def strings_in(node):
    """With `{}` for each value, and without docstrings."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    elif isinstance(node, ast.Constant):
        yield str(node.value)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from strings_in(child)


def messages():
    found = set(OTHERS)
    for path in (path for pattern in SPEAKERS for path in READER.glob(pattern)):
        strings = strings_in(ast.parse(path.read_bytes()))
        found |= {one for one in strings if re.fullmatch(r"[A-Z][a-z]* .*[\w}]\.", one) and one.count("{}") < 2}
    for folder in EXTENSION, READER:
        for path in [*folder.rglob("*.js"), *folder.rglob("*.py")]:
            found |= set(re.findall(r'\b(?:say|later)\(\s*"([^"]+)"', path.read_text(encoding="utf-8")))
        for path in folder.rglob("*.html"):
            page = BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")
            for element in page.select("[data-say]"):
                found.add(" ".join("".join("{}" if part.name else part for part in element.children).split()))
            found |= {one[name] for name in ("aria-label", "aria-description") for one in page.select(f"[{name}]")}
    return found


@pytest.fixture(scope="module")
def wanted():
    return messages()


@pytest.mark.parametrize("code", [code for code in CODES if code != "en"])
def test_a_catalogue_has_every_message_and_no_other(code, wanted):
    catalogue = json.loads((CATALOGUES / f"{code}.json").read_bytes())
    assert sorted(wanted - set(catalogue)) == []
    assert sorted(set(catalogue) - wanted) == []
    # A translation may leave out a value that the host gives in English, such as a language's name.
    assert [one for one, said in catalogue.items() if not said or said.count("{}") > one.count("{}")] == []


@pytest.mark.parametrize(("message", "module"), OTHERS.items())
def test_a_listed_message_is_still_said(message, module):
    assert message in strings_in(ast.parse((READER / module).read_bytes()))


def test_no_text_on_our_pages_is_left_unmarked():
    for path in [*EXTENSION.rglob("*.html"), *READER.rglob("*.html")]:
        page = BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")
        others = page.select(":not([data-say], code, kbd)")
        texts = {
            text.strip()
            for element in others
            for text in element.find_all(string=True, recursive=False)
            if not isinstance(text, Comment)
        }
        assert texts <= {"", "Plainread"}
