"""`host.json`: where this user's host listens, and the token that it wants."""

import hashlib
import hmac
import json
import os
import tempfile
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from reader.errors import PlainreadError
from reader.paths import home

LOOPBACK = "127.0.0.1"
REPLACE_TRIES = 500


@dataclass(frozen=True)
class Address:
    url: str
    token: str
    pid: int

    @property
    def authority(self) -> str:
        return self.url.removeprefix("http://")

    def proof(self, challenge: str) -> str:
        """Shows that the host knows the token, and gives none of it away. It holds for this port alone."""
        return hmac.new(self.token.encode(), f"{self.url} {challenge}".encode(), hashlib.sha256).hexdigest()


def address_file() -> Path:
    return home() / "host.json"


def lock_file() -> Path:
    """The running host holds a lock on it."""
    return home() / "host.lock"


def write_address(address: Address) -> None:
    # A temporary file is created for its owner alone.
    with tempfile.NamedTemporaryFile("w", dir=home(), prefix="host.", delete=False, encoding="utf-8") as file:
        json.dump(asdict(address), file)
    # Windows replaces no file that is open, and the client that started this host keeps reading the old one.
    for _ in range(REPLACE_TRIES):
        with suppress(PermissionError):
            return os.replace(file.name, address_file())  # noqa: PTH105
        time.sleep(0.02)
    raise PlainreadError(f"Another program is holding {address_file()}.")


def read_address() -> Address | None:
    try:
        address = Address(**json.loads(address_file().read_text(encoding="utf-8")))
        port = int(address.url.removeprefix(f"http://{LOOPBACK}:"))
    except (OSError, ValueError, TypeError, AttributeError):
        return None
    usable = address.url == f"http://{LOOPBACK}:{port}" and 0 < port < 1 << 16 and isinstance(address.token, str)
    return address if usable else None
