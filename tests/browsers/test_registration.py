import json

from reader.browsers.registration import FIREFOX_ID, chromium_id, started_by_browser
from reader.paths import EXTENSION


def test_the_relay_is_allowed_to_our_extension():
    manifest = json.loads((EXTENSION / "manifest.json").read_text())
    # As Chromium shows it.
    assert chromium_id() == "gifkmalcfoehaijaeecgmfaenmaakjog"
    assert manifest["browser_specific_settings"]["gecko"]["id"] == FIREFOX_ID


def test_a_browsers_call_is_told_from_a_users():
    assert started_by_browser([f"chrome-extension://{chromium_id()}/", "--parent-window=0"])
    assert started_by_browser(["/usr/lib/mozilla/native-messaging-hosts/org.plainread.relay.json", FIREFOX_ID])
    for arguments in ([], ["serve"], ["read", "chrome-extension://a"], ["simplify", FIREFOX_ID]):
        assert not started_by_browser(arguments)
