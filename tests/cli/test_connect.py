import json

from reader.browsers.framing import frames, read_messages
from reader.browsers.registration import FIREFOX_ID, chromium_id
from tests.host.processes import plainread, running

FILE = "org.plainread.relay.json"


def test_every_browser_is_told_and_only_our_extension_is_allowed(user, monkeypatch):
    monkeypatch.delenv("PLAINREAD_HOME")
    assert [plainread("connect").returncode for _ in range(2)] == [0, 0]
    for folder in ("google-chrome", "chromium", "microsoft-edge"):
        manifest = json.loads((user / ".config" / folder / "NativeMessagingHosts" / FILE).read_text())
        assert manifest["allowed_origins"] == [f"chrome-extension://{chromium_id()}/"]
    firefox = json.loads((user / ".mozilla" / "native-messaging-hosts" / FILE).read_text())
    assert firefox["allowed_extensions"] == [FIREFOX_ID]
    data = user / ".local" / "share" / "plainread"
    assert firefox["path"] == str(data / "relay")
    assert data.stat().st_mode & 0o777 == (data / "relay").stat().st_mode & 0o777 == 0o700


def test_a_profiles_launcher_runs_as_a_browser_runs_it(user, home, tmp_path):
    awkward = home.rename(tmp_path / "Zoë's $HOME & `data`")
    home.symlink_to(awkward)
    assert plainread("connect", "--profile", "my profile", cwd=tmp_path).returncode == 0
    assert not list(user.iterdir())
    launcher = json.loads((tmp_path / "my profile" / "NativeMessagingHosts" / FILE).read_text())["path"]
    (tmp_path / "reader.py").write_text("raise SystemExit('The working folder was on the import path.')")
    with running(f"chrome-extension://{chromium_id()}/", command=[launcher], env={}, cwd=tmp_path) as relay:
        relay.stdin.write(frames({"id": 1, "path": "/v1/status"}))
        relay.stdin.flush()
        assert next(read_messages(relay.stdout))["data"]["state"] in ("starting", "ready")
    assert (awkward / "host.json").exists()


def test_a_profile_that_is_a_file_is_an_error(user, home):
    (user / "file").touch()
    result = plainread("connect", "--profile", user / "file")
    assert result.returncode == 1
    assert result.stderr.startswith(b"plainread: ")
