"""First runs, in real processes. The voice comes from a mock hub, and the model from the base already fetched."""

import json
import os
import resource
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler

import pytest

from reader.model.base import fetch
from reader.model.pack import MANIFEST, is_whole
from reader.parts import BASE, VOICE, first_parts
from tests.host.processes import mock_server, plainread, running, until

FIRST_RUN = """
from reader.model.pack import open_part
from reader.parts import first_parts
for part in first_parts():
    open_part(part, lambda stage, share: print(f"{stage}: {share:.2f}", flush=True))
"""
CUT_BYTES = 20_000_000


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        if self.path.startswith("/rhasspy/"):
            self.send_response_only(302)
            self.send_header("Location", "/files/" + self.path.rpartition("/")[2])
            return self.end_headers()
        whole = hub.files[self.path.rpartition("/")[2]]
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) if hub.ranges else 0
        hub.starts.append(start)
        self.send_response_only(416 if start >= len(whole) else 206 if hub.ranges else 200)
        self.send_header("Content-Length", len(whole) - start)
        self.end_headers()
        try:
            self.wfile.write(whole[start : start + hub.most_bytes])
        except ConnectionError:
            return None
        return hub.flowing.wait()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def downloads(packs):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAINREAD_HOME", str(packs.parent))
        return [fetch(description, lambda share: None) for description in (BASE, VOICE)]


@pytest.fixture
def hub(downloads, monkeypatch):
    with mock_server(Hub) as server:
        server.files = {path.name: path.read_bytes() for path in downloads[1]}
        server.ranges, server.most_bytes, server.starts, server.flowing = True, sys.maxsize, [], threading.Event()
        server.flowing.set()
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.flowing.set()


@pytest.fixture
def without(packs, downloads, hub, tmp_path, monkeypatch):
    """Make a data folder that lacks one part of the pack, and say where that part belongs."""
    home = tmp_path / "home"
    monkeypatch.setenv("PLAINREAD_HOME", str(home))

    def make(kind):
        base = home / "base" / downloads[0][0].parent.name
        for folder in (base, home / "packs"):
            folder.mkdir(parents=True)
        for path in downloads[0]:
            (base / path.name).symlink_to(path)
        folders = [part.folder() for part in first_parts()]
        (missing,) = (part for part in folders if kind in part.name)
        for part in set(folders) - {missing}:
            part.symlink_to(packs / part.name)
        return missing

    yield make
    shutil.rmtree(home)


def first_run(**options):
    return running("-c", FIRST_RUN, command=[sys.executable], **options)


def finish():
    with first_run() as process:
        output, errors = process.communicate()
    assert process.returncode == 0, errors.decode()
    return output.decode().splitlines()


def partial_file(part, hub):
    return part.parent.parent / "base" / "rhasspy--piper-voices" / f"{next(iter(hub.files))}.partial"


def refusal(part, **options):
    result = plainread("simplify", input=b"Hello.", **options)
    assert (result.returncode, result.stdout) == (1, b"")
    assert b"Traceback" not in result.stderr
    assert not part.exists()
    assert not (part.parent / "unfinished").exists()
    return result.stderr.decode()


def test_a_killed_build_then_two_at_once_give_the_same_model_once(without, packs, hub):
    model = without("model")
    outdated = model.with_name("en-model-outdated")
    outdated.mkdir()
    with first_run() as killed:
        assert killed.stdout.readline().startswith(b"Building the model")
    assert not model.exists()
    with first_run() as builder:
        builder.stdout.readline()
        with first_run() as waiter:
            built, waited = builder.communicate()[0], waiter.communicate()[0]
    assert (builder.returncode, waiter.returncode) == (0, 0)
    assert built.endswith(b"Building the model: 1.00\n")
    assert b"Building" not in waited
    assert json.loads((model / MANIFEST).read_text()) == json.loads((packs / model.name / MANIFEST).read_text())
    assert is_whole(model)
    assert [path.name for path in model.parent.iterdir() if path.is_dir() and not path.is_symlink()] == [model.name]
    assert hub.starts == []


def test_a_killed_download_resumes_with_progress_and_is_the_last_use_of_the_network(without, hub):
    voice = without("voice")
    partial = partial_file(voice, hub)
    hub.most_bytes = CUT_BYTES
    hub.flowing.clear()
    with first_run(stdout=subprocess.DEVNULL):
        until(lambda: partial.exists() and partial.stat().st_size > CUT_BYTES / 2)
    had = partial.stat().st_size
    hub.flowing.set()
    shares = [float(line.rpartition(" ")[2]) for line in finish()]
    # The hub hangs up every 20 MB, and each try carries on from the last.
    assert hub.starts[1:3] == [had, had + CUT_BYTES]
    assert any(0.4 < share < 0.9 for share in shares)
    assert shares[-1] == 1
    assert is_whole(voice)
    hub.starts.clear()
    shutil.rmtree(partial.parent.parent)
    assert finish() == hub.starts == []


@pytest.mark.parametrize(("ranges", "kept_bytes"), [(False, 1000), (True, None)])
def test_a_hub_without_ranges_and_a_download_killed_at_its_end(without, hub, ranges, kept_bytes):
    voice = without("voice")
    partial = partial_file(voice, hub)
    partial.parent.mkdir()
    partial.write_bytes(hub.files[partial.stem][:kept_bytes])
    hub.ranges = ranges
    finish()
    assert is_whole(voice)


def test_a_wrong_download_is_thrown_away(without, hub):
    voice = without("voice")
    hub.files = dict.fromkeys(hub.files, b"Sign in to use this network.")
    assert "was damaged" in refusal(voice)
    assert not list(partial_file(voice, hub).parent.iterdir())


def test_offline_it_says_so(without, hub):
    voice = without("voice")
    hub.most_bytes = 0
    assert "needs the internet" in refusal(voice)
    assert "needs the internet" in refusal(voice, env=os.environ | {"HF_HUB_OFFLINE": "1"})


@pytest.mark.parametrize("kind", ["model", "voice"])
def test_a_full_disk_is_named_and_leaves_no_half_part(without, kind):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    assert "The disk is full" in refusal(without(kind), preexec_fn=limit)


def test_a_damaged_part_is_built_again_without_the_network(without, hub):
    voice = without("voice")
    finish()
    hub.starts.clear()
    for name, content in (("voice.onnx", "cut short"), (MANIFEST, "[]"), (MANIFEST, "{}")):
        (voice / name).write_text(content)
        assert not is_whole(voice)
        finish()
        assert is_whole(voice)
    assert hub.starts == []
