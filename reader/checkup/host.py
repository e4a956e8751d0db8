"""This user's host, and the window that shows its page."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib import import_module

from filelock import FileLock, Timeout

from reader.checkup import Finding
from reader.errors import PlainreadError
from reader.host.address import lock_file, read_address
from reader.host.client import connect, find_host
from reader.paths import INSTALLED, home


def _is_locked() -> bool:
    with suppress(Timeout), FileLock(lock_file(), blocking=False):
        return False
    return True


def check_host() -> Iterator[Finding]:
    if not (host := find_host()):
        if _is_locked():
            process = f"process {address.pid}" if (address := read_address()) else "its process"
            yield "problem", f"The host does not answer. End {process}, or restart the computer."
            return
        # Without the installer's pack, starting a host could set off a download.
        if not INSTALLED:
            yield "ok", "The host is not running. The extension starts it when it is needed."
            return
        try:
            host = connect()
        except PlainreadError:
            yield "problem", f"The host does not start. {home() / 'host.log'} says why."
            return
    with closing(host):
        status = json.load(host.ask("/v1/status"))
    if status.get("error"):
        yield "problem", f"The host could not load the model. {status['error']}"
    else:
        yield "ok", f"The host is {status['state']} at {host.address.url}."


def check_window() -> Iterator[Finding]:
    try:
        if sys.platform == "linux":
            import_module("PySide6.QtWebEngineWidgets")
        elif sys.platform == "win32" and import_module("webview.platforms.winforms").renderer == "mshtml":
            raise ImportError("Microsoft's WebView2 is not installed")
    except Exception as error:
        yield "note", f"The reader will open in the browser, not in a window of its own: {error}"
    else:
        yield "ok", "The window's libraries load."
