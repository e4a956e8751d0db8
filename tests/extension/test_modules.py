"""Modules on their own, in a real page, with the host's replies handed to them."""

from pathlib import Path

import pytest

from .browser import ORIGIN


@pytest.fixture
def page(browser):
    return browser.open(f"{ORIGIN}/panel/panel.html")


@pytest.mark.parametrize("seed", [1, 2027])
def test_any_rewrite_shows_exactly_or_not_at_all_and_is_undone_exactly(page, seed):
    result = page.evaluate(Path(__file__).with_name("fitting.js").read_text(encoding="utf-8").rstrip(";\n"), seed)
    assert result["faults"][:3] == []
    assert result["fitted"] > 200


def test_a_rewrite_that_would_empty_a_link_is_kept_and_marked(page):
    result = page.evaluate("""async () => {
        const { runsIn } = await import("/page/text/runs.js"), { Passage } = await import("/page/passage.js");
        const block = document.querySelector("#easy");
        block.innerHTML = 'Please pay <a href="#">kindly</a> today.';
        const passage = new Passage(runsIn(block)[0], () => {});
        const sentences = [{ start: 0, end: 24, text: "Please pay today.", status: "simplified" }];
        passage.show(passage.parts[0], "plain", { language: "en", sentences });
        return [block.textContent, String([...CSS.highlights.get("plainread-kept")])];
    }""")
    assert result == ["Please pay kindly today."] * 2


def test_the_cache_is_bounded_and_keeps_the_latest(page):
    asked = page.evaluate("""async () => {
        const { Rewriter } = await import("/page/rewriter.js");
        const asked = [];
        const rewriter = new Rewriter(async function* (path, { text }) {
            asked.push(text[0]);
            yield { source: text };
        });
        for (const letter of "abacdab") await rewriter.rewrite({ text: letter.repeat(60_000), level: "plain" });
        return asked.join("");
    }""")
    assert asked == "abcdb"


def test_a_hidden_tab_waits_its_turn_unless_the_voice_needs_it(page):
    backgrounds = page.evaluate("""async () => {
        const { runsIn } = await import("/page/text/runs.js"), { Work } = await import("/page/work.js");
        const block = Object.assign(document.querySelector("#easy"), { textContent: "Please pay today." });
        Object.defineProperty(document, "hidden", { value: true });
        const asked = [];
        const rewriter = { rewrite: ({ background }) => new Promise(() => asked.push(background)) };
        const work = new Work(rewriter, "plain", { changed() {} });
        const [part] = work.passageFor(runsIn(block)[0]).parts;
        for (part.wanted of ["when near", "now", "heard"]) work.advance();
        return asked;
    }""")
    assert backgrounds == [True, False]


def test_a_slow_start_is_reported_with_its_progress(page):
    sentence = page.evaluate("""async () => {
        const { Rewriter } = await import("/page/rewriter.js"), { wordingFor } = await import("/page/view/wording.js");
        const rewriter = new Rewriter(async function* (path) {
            yield path === "/v1/status" ? { state: "starting", share: 0.4 } : await new Promise(() => {});
        });
        const starting = await new Promise((resolve) => rewriter.rewrite({ text: "Text." }, undefined, resolve));
        return [starting, wordingFor({ starting, busy: true }, false).sentence];
    }""")
    assert sentence == [0.4, "Plainread is starting. Please wait."]
