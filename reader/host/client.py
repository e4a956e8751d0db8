"""Find this user's host, or start it, and make sure that it is ours before any text is sent."""

import hmac
import json
import secrets
import subprocess
import sys
import threading
import time
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any

from filelock import FileLock

from reader.errors import PlainreadError
from reader.host.address import Address, read_address
from reader.paths import INSTALLED, home

# -P keeps the working folder, which a browser chooses, off the import path.
COMMAND = [sys.executable] if INSTALLED else [sys.executable, "-P", "-m", "reader"]
PROOF_SECONDS = 5
# A virus scanner reads the whole program the first time that it starts.
START_SECONDS = 60


class Host:
    """One connection, proved once. It never reconnects: the port may have a new owner by then."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._connection = HTTPConnection(address.authority, timeout=PROOF_SECONDS)
        try:
            self._connection.connect()
            self._connection.auto_open = 0
            self.socket = self._connection.sock
            challenge = secrets.token_hex(16)
            self._connection.request("GET", f"/v1/proof?challenge={challenge}")
            proof = json.loads(self._connection.getresponse().read(1000))["proof"]
            if not hmac.compare_digest(proof, address.proof(challenge)):
                raise ValueError("This is not our host.")
        except BaseException:
            self.close()
            raise
        self.socket.settimeout(None)

    def ask(self, path: str, body: dict[str, Any] | None = None) -> HTTPResponse:
        headers = {"Authorization": f"Bearer {self.address.token}", "Content-Type": "application/json"}
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
        self._connection.request(method, path, content, headers)
        return self._connection.getresponse()

    def close(self) -> None:
        self._connection.close()


def find_host() -> Host | None:
    address = read_address()
    try:
        return Host(address) if address else None
    except (OSError, HTTPException, ValueError, LookupError, TypeError, RecursionError):
        return None


def _launch() -> subprocess.Popen[Any]:
    with (home() / "host.log").open("wb") as log:
        command = [*COMMAND, "serve", "--until-idle"]
        start = partial(subprocess.Popen, command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        # The browser ends the relay's whole process group, and the host must outlive it.
        if sys.platform == "win32":
            try:
                process = start(creationflags=subprocess.CREATE_BREAKAWAY_FROM_JOB | subprocess.CREATE_NO_WINDOW)
            except PermissionError:  # This job lets nobody leave it.
                process = start(creationflags=subprocess.CREATE_NO_WINDOW)
        else:
            process = start(start_new_session=True)
    threading.Thread(target=process.wait, daemon=True).start()
    return process


def connect() -> Host:
    if host := find_host():
        return host
    with FileLock(home() / "starting.lock"):
        if host := find_host():
            return host
        process, deadline = _launch(), time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            ended = process.returncode is not None
            if host := find_host():
                return host
            if ended:
                break
            time.sleep(0.02)
    raise PlainreadError("Plainread did not start. Run: plainread doctor")
