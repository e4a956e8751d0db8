"""Timing, tables, and a host of the benchmark's own."""

import json
import os
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from unittest.mock import patch

from reader.host.address import Address, address_file
from reader.host.client import connect, find_host
from reader.paths import home

# Idle threads spin for a moment, and would slow whoever runs next.
REST_SECONDS = 0.05


def milliseconds(work: Callable[[], object]) -> float:
    time.sleep(REST_SECONDS)
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:,.0f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def heading(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def stop_host() -> None:
    if host := find_host():
        host.close()
        os.kill(host.address.pid, signal.SIGTERM)
        while address_file().exists():
            time.sleep(REST_SECONDS)


@contextmanager
def own_home() -> Iterator[None]:
    """An empty data folder that shares the pack, so that the user's host and data are left alone."""
    packs = home() / "packs"
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, PLAINREAD_HOME=folder):
        Path(folder, "packs").symlink_to(packs)
        try:
            yield
        finally:
            stop_host()


@contextmanager
def own_host() -> Iterator[Address]:
    with own_home():
        host = connect()
        host.close()
        yield host.address


def ask(address: Address, path: str, cache: bool = False, **body: object) -> Iterator[dict[str, Any]]:
    """Each line of the reply as it comes, on a new connection."""
    headers = {"Authorization": f"Bearer {address.token}", "Content-Type": "application/json"}
    with closing(HTTPConnection(address.authority)) as connection:
        connection.request("POST", path, json.dumps(body), headers | ({} if cache else {"Cache-Control": "no-cache"}))
        for line in map(json.loads, connection.getresponse()):
            if "error" in line:
                raise RuntimeError(line["error"])
            yield line
