"""Run whole-page mode over a folder of saved web pages, and check each. No request leaves this computer.

    python tests/extension/survey.py FOLDER [NAME ...] [--pictures DIR]

Mozilla's Readability, which the extension does not use, says which paragraphs are body text.
"""

import argparse
import re
import sys
import tempfile
from contextlib import closing
from itertools import pairwise
from os.path import commonprefix
from pathlib import Path

import pycld2
from browser import LIBRARIES, Browser, button, markup, paragraphs_received, serve, status
from playwright.sync_api import expect, sync_playwright

from reader.options import languages

LEAST_REACHED = 0.95
FEWEST_CHARACTERS = 60
# A paragraph was reached if the host answered about this share of its word pairs. Note marks and maths spoil a few.
LEAST_PAIRS = 0.7
SCREEN_MS = 900_000

BODY_PARAGRAPHS = """() => {
    const article = new Readability(document.cloneNode(true), { serializer: (element) => element }).parse().content;
    for (const other of article.querySelectorAll("math, script, style, noscript, pre > code")) other.remove();
    const leaves = [...article.querySelectorAll("p, li, dd, pre")].filter((at) => !at.querySelector("p, li, dd, pre"));
    return leaves.flatMap((at) => (at.matches("pre") ? at.textContent.split(/\\n\\s*\\n/) : at.textContent));
}"""
LINKS = "() => [...document.links].filter((link) => link.checkVisibility() && link.textContent.trim())"
LOST = "(links) => links.filter((link) => !link.checkVisibility() || !link.textContent.trim()).length"
SCROLL = """() => {
    const from = scrollY;
    scrollBy({ top: innerHeight * 1.5, behavior: "instant" });
    return scrollY > from;
}"""


def pairs(text):
    return set(pairwise(re.findall(r"[^\W\d_]+", text.replace("\u00ad", "").lower())))


def language_of(text):
    return pycld2.detect("".join(filter(str.isprintable, " ".join(text.split()))), bestEffort=True)[2][0][1]


def steady_markup(page):
    """Pages change their own pictures as they scroll into view, so of a picture only our own attribute counts."""
    return re.sub(r"<img(?![^>]*plainread)[^>]*>", "<img>", markup(page))


def settle(page):
    # The extension looks again a moment after a scroll.
    page.wait_for_timeout(600)
    expect(status(page)).not_to_contain_text(re.compile("Making|starting"), timeout=SCREEN_MS)


def survey(browser, name, pictures):
    relay, page = browser.listen_to_relay(), browser.open(name)
    page.evaluate((LIBRARIES / "@mozilla/readability/Readability.js").read_text(encoding="utf-8") + ";0")
    body = [text for text in page.evaluate(BODY_PARAGRAPHS) if len("".join(text.split())) >= FEWEST_CHARACTERS]
    ours = [text for text in body if language_of(text) in languages() and pairs(text)]
    foreign = [text for text in body if language_of(text) not in languages() and text in page.text_content("body")]
    before, links = steady_markup(page), page.evaluate_handle(LINKS)

    browser.simplify_page(page)
    settle(page)
    while page.evaluate(SCROLL):
        settle(page)
    answered = set().union(*(pairs(reply["source"]) for reply in paragraphs_received(relay)))
    missed = [text for text in ours if len(pairs(text) & answered) < LEAST_PAIRS * len(pairs(text))]
    changed = [reply["source"] for reply in paragraphs_received(relay) if reply["text"] != reply["source"]]
    shown = page.text_content("body")
    altered, lost = sum(text not in shown for text in foreign), links.evaluate(LOST)
    rewritten = button(page, "Original")
    count = rewritten.count()
    if pictures:
        if count:
            rewritten.nth(count // 3).evaluate("(button) => button.scrollIntoView({ block: 'center' })")
        # To hide the caret, Playwright would change the page's fields.
        page.screenshot(path=pictures / f"{Path(name).stem}.png", caret="initial")
    button(page.locator("plainread-dock"), re.compile("^(Undo all|Close)$")).press("Enter")
    after = steady_markup(page)
    exact, differs_at = after == before, len(commonprefix([before, after]))
    browser.reset()

    passed = len(missed) <= (1 - LEAST_REACHED) * len(ours) and not altered and not lost and exact
    print(
        f"{'ok  ' if passed else 'FAIL'} {name}: reached {len(ours) - len(missed)} of {len(ours)},",
        f"rewrote {count}, lost {lost} links, altered {altered} of {len(foreign)} in other languages,",
        "restored exactly" if exact else f"NOT RESTORED from {after[differs_at : differs_at + 80]!r}",
        *(f"\n       missed: {' '.join(text.split())[:100]}" for text in missed),
        *(f"\n       taken for a language with a pack: {text[:100]}" for text in changed if foreign and not ours),
        flush=True,
    )
    return passed


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these files")
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="save a screenshot of each page here")
    args = parser.parse_args()
    names = args.names or sorted(file.name for file in args.folder.glob("*.html"))
    if not names or not all((args.folder / name).is_file() for name in names):
        parser.error(f"Those pages are not in {args.folder}.")
    with (
        serve(args.folder) as site,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,
        closing(Browser(playwright, Path(profile), site)) as browser,
    ):
        return sum(not survey(browser, name, args.pictures) for name in names) > 0


if __name__ == "__main__":
    sys.exit(main())
