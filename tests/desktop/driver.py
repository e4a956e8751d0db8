"""Drives the desktop reader: its page as a reader would, and its routes as its page would."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect

from reader.desktop.client import entrance, open_source
from reader.host.address import Address
from tests.host.processes import HARD, PATIENCE_SECONDS, ask

WAIT_MS = PATIENCE_SECONDS * 1000 / 2
SECOND = "We will endeavour to return by 4 pm."
LETTER = f"# Your job\n\n{HARD} {SECOND}\n\nThe dog is in the park.\n"


def launch(playwright):
    """A Chromium that can reach nothing but this computer."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
    )


def book(chapters):
    """Markdown, at about one page a chapter. Every sentence is different."""
    return "".join(
        f"# Chapter {chapter}\n\n"
        + "".join(f"Rule {chapter}x{rule} is on the wall. {'The dog is in the park. ' * 9}\n\n" for rule in range(8))
        for chapter in range(1, chapters + 1)
    )


def write(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@dataclass
class Desk:
    home: Path
    address: Address

    def lines(self, route, **body):
        response, lines = ask(self.address, f"/desktop/{route}", body)
        assert response.status == 200, lines
        return lines

    def call(self, route, **body):
        return self.lines(route, **body)[0]

    def refusal(self, route, **body):
        response, (line,) = ask(self.address, f"/desktop/{route}", body)
        assert response.status in (400, 404), (body, line)
        return line["error"]

    def stored(self):
        """Every byte that the reader keeps on disk."""
        return b"".join(file.read_bytes() for file in (self.home / "reader").iterdir())


class Screen:
    def __init__(self, page):
        self.page, self.errors, self.requests = page, [], []
        page.set_default_timeout(WAIT_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("request", lambda request: self.requests.append(request))
        self.text = page.get_by_role("group", name="Text", exact=True)
        self.panel = page.get_by_role("complementary")
        self.card = page.get_by_role("dialog", name="Word")
        self.alert = page.get_by_role("alert")
        self.current = page.locator(".current:visible").last

    def start(self):
        self.page.goto("about:blank")
        self.page.goto(entrance({}))
        expect(self.button("Open a file")).to_be_focused()

    def open(self, source):
        self.page.goto("about:blank")
        self.page.goto(entrance(open_source(source, remember=True)))
        self.settle()

    def settle(self):
        """Wait until all that is on the screen has been rewritten."""
        expect(self.text).to_be_visible()
        expect(self.page.get_by_role("contentinfo").get_by_role("status")).to_contain_text(
            re.compile("Tap|this language")
        )

    def button(self, name, scope=None):
        return (scope or self.page).get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def choose(self, group, name):
        self.button(name, self.page.get_by_role("group", name=group, exact=True)).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, target, key="Tab"):
        for _ in range(80):
            if target.evaluate("target => target.matches(':focus')"):
                return
            self.keys(key)
        raise AssertionError("The keyboard cannot reach it.")

    def sentences(self, side):
        return self.page.locator(f"[data-side={side}] .sentence")

    def tap(self, sentence, word):
        sentence.scroll_into_view_if_needed()
        self.page.mouse.click(
            *sentence.evaluate(
                """async (sentence, word) => {
                  const shown = (await import("/extension/reading/text.js")).textIn(sentence);
                  const at = shown.text.indexOf(word);
                  const box = shown.range(at, at + 2).getBoundingClientRect();
                  return [box.x + box.width / 2, box.y + box.height / 2];
                }""",
                word,
            )
        )

    def wait_for(self, condition):
        """Playwright's own wait needs `eval`, which the page forbids."""
        for _ in range(int(WAIT_MS / 100)):
            if found := self.page.evaluate(condition) if isinstance(condition, str) else condition():
                return found
            self.page.wait_for_timeout(100)
        raise AssertionError("It never happened.")

    def sent(self, route):
        return [request.post_data_json for request in self.requests if request.url.endswith(f"/{route}")]
