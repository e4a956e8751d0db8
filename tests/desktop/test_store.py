import json
import signal
import sys

import pytest

from reader.desktop.store import DAMAGED, MOST_RECENTS, NEWER, NOT_SAVED, VERSION, Recent, Store, Word
from tests.host.processes import running

WORD = Word("notify", "to tell", ["tell"])


def recent(number, path=""):
    return Recent(f"{number:064x}", f"Text {number}", path=path)


def test_what_is_stored_comes_back_and_is_for_its_owner_alone(tmp_path):
    store = Store(tmp_path)
    kept = store.remember(recent(1), b"Some text")
    with store.changing() as state:
        state.settings, state.words = {"level": "easiest"}, [WORD]
        kept.place, kept.corrections = 12.5, {"plain": {"Hard.": "Easy."}}
    assert Store(tmp_path).state == store.state
    assert store.source(kept).read_bytes() == b"Some text"
    assert json.loads((tmp_path / "state.json").read_text())["version"] == VERSION
    assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}


def test_what_the_first_release_stored_opens_whole(tmp_path):
    letter = {"key": "a" * 64, "title": "Letter", "name": "a.pdf", "path": "", "place": 3.5}
    letter["corrections"] = {"plain": {"Hard.": "Easy."}}
    word = {"word": "notify", "explanation": "to tell", "substitutes": ["tell"]}
    stored = {"version": 1, "settings": {"level": "light"}, "history": True, "recents": [letter], "words": [word]}
    (tmp_path / "state.json").write_text(json.dumps(stored))
    state = Store(tmp_path).state
    assert (state.settings, state.history) == ({"level": "light"}, True)
    assert (state.recents, state.words, state.words[0].language) == ([Recent(**letter)], [WORD], "en")


def test_a_kill_in_the_middle_of_a_write_leaves_the_old_data_and_the_next_write_tidies_up(tmp_path):
    Store(tmp_path).remember(recent(1), b"Some text")
    # Past this limit on a file's size, the system kills the writer with part of the file written.
    script = """
import resource, signal, sys
from pathlib import Path
from reader.desktop.store import Store
store = Store(Path(sys.argv[1]))
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
with store.changing() as state:
    state.settings = {"long": "x" * 100_000}
"""
    with running(tmp_path, command=[sys.executable, "-c", script]) as writer:
        assert writer.wait() == -signal.SIGXFSZ
    assert [file.stat().st_size for file in tmp_path.glob("*.unfinished")] == [5000]
    store = Store(tmp_path)
    assert (store.state.recents, store.state.settings, store.trouble) == ([recent(1)], {}, "")
    store.remember(recent(2), b"More")
    assert not list(tmp_path.glob("*.unfinished"))


def test_a_newer_version_is_left_as_it_is(tmp_path):
    (tmp_path / "state.json").write_text(newer := json.dumps({"version": VERSION + 1, "shelves": []}))
    (tmp_path / "theirs.copy").write_text("Theirs")
    store = Store(tmp_path)
    with store.changing() as state:
        state.history = True
    store.remember(recent(1), b"Some text")
    assert store.trouble == NEWER
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        "state.json": newer,
        "theirs.copy": "Theirs",
    }


ESCAPING = {"version": 1, "settings": {}, "history": True, "words": [], "recents": [{"key": "../x", "title": ""}]}


@pytest.mark.parametrize("content", ["", "{", "[]", '{"version": "1"}', '{"version": 1}', json.dumps(ESCAPING)])
def test_damaged_data_is_reported_and_replaced(tmp_path, content):
    (tmp_path / "state.json").write_text(content)
    store = Store(tmp_path)
    assert (store.trouble, store.state.recents) == (DAMAGED, [])
    store.remember(recent(1), b"Some text")
    assert Store(tmp_path).state.recents == [recent(1)]


def test_a_failed_write_is_reported_and_reading_goes_on(tmp_path):
    store = Store(tmp_path)
    (tmp_path / "state.json").mkdir()
    assert store.remember(recent(1), b"Some text") == recent(1)
    assert store.trouble == NOT_SAVED


def test_old_documents_go_with_their_copies(tmp_path):
    store = Store(tmp_path)
    for number in range(MOST_RECENTS + 3):
        store.remember(recent(number), b"Some text")
    assert store.state.recents[0] == recent(MOST_RECENTS + 2)
    assert len(store.state.recents) == len(list(tmp_path.glob("*.copy"))) == MOST_RECENTS


def test_a_file_that_was_edited_or_moved_keeps_its_place(tmp_path):
    store = Store(tmp_path)
    store.remember(recent(1, "/a.txt"), tmp_path).place = 7
    assert store.remember(recent(2, "/a.txt"), tmp_path).place == 7
    assert store.remember(recent(2, "/b.txt"), tmp_path).place == 7
    assert store.remember(recent(3), b"Other").place == store.remember(recent(4), b"Another").place == 0
    assert len(store.state.recents) == 3
