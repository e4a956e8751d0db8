import re

from playwright.sync_api import expect

from tests.host.processes import HARD
from tests.samples import FRENCH

from .driver import LETTER, SECOND, write

NOTE = "It can be wrong."
SPOKEN = "[...CSS.highlights.get('plainread-%s') ?? []].join()"


def test_the_four_views_and_the_level(screen):
    screen.open(LETTER)
    easy, original = screen.sentences("easy").nth(1), screen.sentences("original").nth(1)
    expect(easy).not_to_contain_text("commencing")
    expect(original).to_be_hidden()
    expect(screen.page.get_by_text(NOTE)).to_be_visible()

    screen.press("Easiest")
    screen.settle()
    assert screen.sent("rewrite")[-1]["level"] == "easiest"
    expect(easy).not_to_contain_text("commencing")

    screen.press("Side by side")
    assert original.bounding_box()["x"] < easy.bounding_box()["x"]
    screen.tap(easy, easy.inner_text().split()[1])
    expect(screen.page.locator(".linked")).to_have_text([HARD, easy.inner_text()])
    screen.button("Before", screen.card).click()
    expect(screen.card).to_contain_text(HARD)

    screen.press("Original")
    expect(original).to_have_text(HARD)
    expect(easy).to_be_hidden()
    expect(screen.page.get_by_text(NOTE)).to_be_hidden()

    screen.press("Hard words")
    expect(original.locator(".hard", has_text="commencing")).to_be_visible()
    expect(original).to_have_text(HARD)
    expect(screen.sentences("original").last.locator(".hard")).to_have_count(0)


def test_a_tapped_word_is_explained_and_kept_in_my_words(screen, desk):
    desk.call("settings", settings={"mode": "tap"})
    screen.open(f"🐕🐕 {HARD}")
    expect(screen.text.locator(".hard").filter(has_text=re.compile("^notify$"))).to_be_visible()
    screen.tap(screen.sentences("original").first, "notify")
    expect(screen.card).to_contain_text(re.compile("Easier word: .*tell"))
    assert screen.sent("rewrite") == []
    screen.wait_for(lambda: desk.call("state")["words"])
    screen.page.reload()
    screen.press("My words")
    expect(screen.panel.get_by_role("listitem")).to_contain_text(["notify"])
    screen.press("Remove notify")
    screen.wait_for(lambda: not desk.call("state")["words"])


def test_speech_starts_at_any_sentence_pauses_changes_speed_and_reads_to_the_end(screen, desk):
    desk.call("settings", settings={"mode": "original"})
    screen.open(LETTER)
    screen.tap(screen.sentences("original").nth(2), "return")
    screen.keys("Escape")
    screen.press("Listen")
    assert screen.wait_for(SPOKEN % "sentence") == SECOND
    screen.press("Pause")
    screen.page.wait_for_timeout(300)
    word = screen.page.evaluate(SPOKEN % "word")
    screen.page.wait_for_timeout(1000)
    assert screen.page.evaluate(SPOKEN % "word") == word
    screen.press("Listen")
    screen.page.get_by_label("Speed").select_option("2")
    expect(screen.current).to_have_text("The dog is in the park.")
    expect(screen.button("Listen")).to_be_visible()
    assert screen.sent("speak")[0] == {"text": SECOND, "speed": 1, "hint": "en"}
    assert screen.sent("speak")[-1] == {"text": "The dog is in the park.", "speed": 2, "hint": "en"}


def test_the_voice_reads_the_easy_text_when_that_is_shown(screen):
    screen.open(f"{HARD} {SECOND}")
    screen.press("Next sentence", "Next sentence", "Listen")
    assert screen.wait_for(SPOKEN % "sentence") in screen.sentences("easy").last.inner_text()
    assert screen.sent("speak")[0]["text"] == screen.sentences("easy").last.inner_text() != SECOND


def test_the_look_has_its_defaults_and_keeps_each_choice(screen, desk):
    desk.call("settings", settings={"mode": "original", "level": "unknown", "aids": {"font": "unknown"}})
    screen.open("The small rabbit ran quickly. " * 8)
    sentence = screen.sentences("original").first
    expect(sentence).to_have_css("font-size", "24px")
    expect(sentence).to_have_css("line-height", "36px")
    letter_width = sentence.bounding_box()["width"] / len(sentence.inner_text())
    assert 55 < screen.text.locator(".pages").bounding_box()["width"] / letter_width < 80

    screen.press("Look", "Bigger", "Wider", "Far apart", "Narrow", "Lexend", "Dark", "Ruler")
    screen.choose("Syllables", "On")
    screen.choose("Word colours", "On")
    screen.wait_for(lambda: desk.call("state")["settings"].get("colours") == "on")
    screen.page.reload()
    expect(sentence).to_have_css("font-size", "28px")
    expect(sentence).to_have_css("letter-spacing", "1.68px")
    expect(sentence).to_have_css("word-spacing", "5.6px")
    expect(sentence).to_have_css("line-height", "71.4px")
    expect(screen.page.locator("html")).to_have_css("background-color", "rgb(27, 34, 33)")
    expect(screen.page.locator(".ruler")).to_be_visible()
    screen.press("Next sentence", "Next sentence", "Next sentence")
    expect(screen.sentences("original").nth(2)).to_contain_class("current")
    band, line = screen.page.locator(".ruler").bounding_box(), screen.current.bounding_box()
    assert band["y"] < line["y"] + 14 < band["y"] + band["height"]
    screen.wait_for("[...document.fonts].some(font => font.family.includes('Lexend') && font.status == 'loaded')")
    parts = sentence.locator(".adjective, .noun, .verb, .adverb")
    expect(parts).to_have_text(["small", "rabbit", "ran", "quickly"])
    assert len(set(parts.evaluate_all("words => words.map(word => getComputedStyle(word).color)"))) == 4
    expect(sentence.locator(".syllable")).to_have_text(["bit", "ly"])
    expect(sentence).to_have_text("The small rabbit ran quickly.")

    screen.press("Look", "Reset")
    expect(sentence).to_have_css("line-height", "36px")


def test_a_documents_words_stay_text_and_nothing_leaves_the_host(screen, desk, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    escaped = markup.replace("<", "&lt;")
    page = f"<h1>{escaped}</h1><p>{escaped}<script>alert(1)</script><img src='{desk.address.url}/remote.png' alt=Far>"
    screen.open(write(tmp_path, "<b>name.html", page))
    expect(screen.text.get_by_role("heading")).to_have_text(["<b>name.html", markup])
    screen.press("Contents")
    expect(screen.panel).to_contain_text(markup)
    screen.press("Find")
    screen.page.keyboard.type("onerror")
    expect(screen.panel.get_by_role("listitem")).to_have_text([markup, markup])
    screen.press("Open")
    expect(screen.button("<b>name.html")).to_be_visible()
    expect(screen.page.locator("img, b")).to_have_count(0)
    ours = re.compile(rf"{desk.address.url}/(desktop|extension/reading|v1)/")
    assert all(ours.match(request.url) for request in screen.requests)


def test_another_language_is_left_and_the_reader_is_told(screen):
    screen.open(FRENCH)
    expect(screen.page.get_by_text("Plainread cannot make this language easier yet.")).to_be_visible()
    expect(screen.sentences("easy")).to_have_text([FRENCH])
