"""The real window, on a virtual screen, worked with real key presses."""

import io
import os
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageDraw

from reader.desktop.client import open_source
from reader.desktop.clipboard import NOTHING, copied
from reader.errors import InputError
from reader.host.address import read_address
from tests.host.processes import HARD, PATIENCE_SECONDS, has_ended, running, until
from tests.samples import PARAGRAPHS

from .driver import LETTER, write

READY = "Tap a word"


@pytest.fixture(scope="module")
def display():
    with running(
        "-displayfd", 1, "-nolisten", "tcp", "-noreset", "-screen", 0, "1280x800x24", command=["Xvfb"]
    ) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()
        server.wait()


@pytest.fixture(autouse=True)
def on_display(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("BROWSER", "false")
    # Its sandbox cannot start as root, or in most containers.
    monkeypatch.setenv("QTWEBENGINE_DISABLE_SANDBOX", "1")


def output(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=PATIENCE_SECONDS).stdout


def xdotool(*arguments):
    return output("xdotool", *arguments).split()


def find(title):
    return xdotool("search", "--onlyvisible", "--name", f"^{title}$")


def press(title, *keys):
    """There is no window manager to give a window the focus."""
    xdotool("windowfocus", "--sync", until(lambda: find(title))[0], "key", "--delay", 150, *keys)


@contextmanager
def reading(*arguments):
    with running("read", *arguments, stderr=subprocess.DEVNULL) as launcher:
        window = int(xdotool("getwindowpid", until(lambda: find("Plainread"))[0])[0])
        yield launcher, window
        launcher.terminate()
        until(lambda: has_ended(window))


def wait_for_text(words):
    """All the text in the window, once it holds `words`. It is read by selecting it and copying it."""

    def shown():
        press("Plainread", "ctrl+a", "ctrl+c")
        text = output("xclip", "-o", "-selection", "clipboard")
        return text if words in text else ""

    return until(shown)


def test_a_file_opens_and_is_saved_and_printed(desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with reading(write(tmp_path, "job.md", LETTER)) as (launcher, window):
        text = wait_for_text(READY)
        assert "The dog is in the park." in text and "commencing" not in text
        assert desk.address.token.encode() not in Path(f"/proc/{window}/cmdline").read_bytes()

        press("Plainread", "ctrl+p", *["Tab"] * 9, "Return")
        press("Save", "ctrl+a")
        xdotool("type", f"{tmp_path}/saved.html")
        xdotool("key", "Return")
        saved = tmp_path / "saved.html"
        until(lambda: saved.exists() and "</html>" in saved.read_text())
        assert "The dog is in the park." in saved.read_text() and "commencing" not in saved.read_text()

        press("Plainread", "shift+Tab", "shift+Tab", "Return")
        press("Print", "alt+f", "ctrl+a")
        xdotool("type", f"{tmp_path}/printed.pdf")
        xdotool("key", "Return")
        printed = tmp_path / "printed.pdf"
        until(lambda: printed.exists() and b"%%EOF" in printed.read_bytes())
        with pypdfium2.PdfDocument(printed) as pdf:
            assert pdf[0].render().to_pil().convert("L").getextrema()[0] < 100

        os.kill(window, signal.SIGINT)
        assert launcher.wait(PATIENCE_SECONDS) == 0


def test_the_window_is_in_the_systems_language(desk, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru_RU")
    with reading(write(tmp_path, "job.txt", PARAGRAPHS["ru"])):
        text = wait_for_text("Нажмите на слово")
    assert "Жильцы" in text and PARAGRAPHS["ru"] not in text


@contextmanager
def copying(data, *options):
    with running("-quiet", "-selection", "clipboard", *options, command=["xclip"]) as copier:
        copier.stdin.write(data)
        copier.stdin.close()
        copier.stderr.readline()
        yield


def test_what_was_copied_is_made_easier_and_not_kept(desk):
    desk.call("settings", settings={"mode": "original"})
    with copying(HARD.encode()), reading("--clipboard"):
        text = wait_for_text(READY)
    assert "department" in text and "commencing" not in text
    assert desk.call("state")["recents"] == []


def test_a_copied_picture_is_read_and_an_empty_clipboard_says_so(desk):
    with pytest.raises(InputError, match=NOTHING):
        copied()
    picture = Image.new("RGB", (900, 200), "white")
    ImageDraw.Draw(picture).text((40, 70), "The dog is in the park.", "black", font_size=48)
    picture.save(png := io.BytesIO(), "png")
    with copying(png.getvalue(), "-t", "image/png"):
        handle = open_source(copied(), remember=False)["document"]
    assert "dog is in the park" in desk.call(f"{handle}/part", number=0)["blocks"][0]["text"]


def test_the_window_can_start_a_host_that_has_stopped(home, tmp_path):
    with reading(write(tmp_path, "job.md", LETTER)):
        wait_for_text("Your job")
        os.kill(stopped := read_address().pid, signal.SIGTERM)
        until(lambda: has_ended(stopped))
        press("Plainread", "Return")
        wait_for_text("Plainread stopped.")
        press("Plainread", "shift+Tab", "shift+Tab", "Return")
        wait_for_text("Keep my history")
        assert read_address().pid != stopped
