"""The extension in Chromium, with the real relay and host. No sentence is asked for twice, so none is in a cache."""

import json
from contextlib import closing
from statistics import median

from playwright.sync_api import Page

from export.benchmark.features.files import web_page
from export.benchmark.features.samples import HARD_SENTENCE, HARD_WORD, PAGE, Samples
from export.benchmark.features.timing import CARD_SHOWN, RUNS, SPEAKING, Timings, click_on, promise_of, until
from export.benchmark.measuring import own_home, stop_host
from export.benchmark.texts import WARM_UP
from tests.extension.browser import Browser, button, select, serve, simplify, tap

# About how long it takes to move the pointer from the end of a selection to the button.
REACH_MS = 500
PARAGRAPH = "main > p"


def _changed(paragraphs: list[str], number: int) -> str:
    return f"document.querySelectorAll('{PARAGRAPH}')[{number}].textContent !== {json.dumps(paragraphs[number])}"


def _select_and_click(page: Page, paragraphs: list[str], number: int, wait_ms: int) -> float:
    select(page.locator(PARAGRAPH).nth(number))
    click = click_on(button(page, "Simplify"))
    page.wait_for_timeout(wait_ms)
    return until(page, _changed(paragraphs, number), click)


def _afresh(browser: Browser, warm: bool = True) -> Page:
    """The sample page, with a host that has not seen it."""
    browser.reset()
    stop_host()
    if warm:
        page = browser.open("warm.html")
        simplify(page, page.locator(PARAGRAPH))
    return browser.open("page.html")


def run(samples: Samples) -> Timings:
    paragraphs = [*samples.paragraphs, HARD_SENTENCE]
    for name, shown in ("page", paragraphs), ("warm", [WARM_UP]):
        (samples.folder / f"{name}.html").write_text(web_page(shown), encoding="utf-8")
    with (
        own_home(),
        serve(samples.folder) as site,
        closing(Browser(samples.playwright, samples.folder / "profile", site)) as browser,
    ):
        page = _afresh(browser, warm=False)
        yield "Click to an easy paragraph, with no host running", PAGE, _select_and_click(page, paragraphs, 0, 0)
        for what, wait_ms in ("at once", 0), (f"{REACH_MS} ms after the selection", REACH_MS):
            page = _afresh(browser)
            times = [_select_and_click(page, paragraphs, number, wait_ms) for number in range(RUNS)]
            yield f"Click {what}, to an easy paragraph", PAGE, median(times)

        last = page.locator(PARAGRAPH).last
        simplify(page, last)
        yield "First sound, with the voice to load", PAGE, until(page, SPEAKING, click_on(button(last, "Listen")))
        button(last, "Quiet").click()
        page.evaluate(promise_of(f"!{SPEAKING}"))
        yield "First sound", PAGE, until(page, SPEAKING, click_on(button(last, "Listen")))
        button(last, "Original").click()
        yield "Word card", PAGE, until(page, CARD_SHOWN, lambda: tap(page, last, HARD_WORD))

        page = _afresh(browser)
        first = until(page, _changed(paragraphs, 0), lambda: browser.fire("commands.onCommand", "simplify-page", page))
        yield "The whole page, to the first paragraph", PAGE, first
