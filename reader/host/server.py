"""Run the one host of a data folder, until it is told to stop."""

import logging
import os
import secrets
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import waitress
from filelock import FileLock, Timeout

from reader.errors import PlainreadError
from reader.host.address import LOOPBACK, Address, address_file, lock_file, write_address
from reader.host.app import LARGEST_BODY_BYTES, create_app
from reader.host.heap import share_one_heap
from reader.host.idle import Activity
from reader.host.loader import Loader

# Each has a thread, so that requests that wait for the model never hold up a proof or a status.
CONNECTIONS = 100
WATCH_SECONDS = 1.0
# A host that is stopping needs a moment to let go.
HANDOVER_SECONDS = 3 * WATCH_SECONDS


def _stop(*_: object) -> None:
    address_file().unlink(missing_ok=True)
    # Nothing is left to save, and a worker may be deep in the model.
    os._exit(0)


def _watch(file: Path, written: bytes, tick: Callable[[], None]) -> None:
    """Without its address nobody can reach this host, yet its lock would keep the next one from starting."""
    with suppress(OSError):
        while file.read_bytes() == written:
            time.sleep(WATCH_SECONDS)
            tick()
    os._exit(0)


def serve(until_idle: bool = False) -> None:
    share_one_heap()
    lock = FileLock(lock_file())
    try:
        lock.acquire(timeout=HANDOVER_SECONDS)
    except Timeout:
        raise PlainreadError(f"A host is already running. Its address is in {address_file()}.") from None
    listener = socket.create_server((LOOPBACK, 0))
    address = Address(f"http://{LOOPBACK}:{listener.getsockname()[1]}", secrets.token_urlsafe(32), os.getpid())
    # Waitress would log parts of malformed requests.
    logging.getLogger("waitress").setLevel(logging.CRITICAL)
    loader = Loader()
    activity = Activity(create_app(address, loader))
    server = waitress.create_server(
        activity,
        sockets=[listener],
        threads=CONNECTIONS,
        connection_limit=CONNECTIONS,
        channel_request_lookahead=1,
        max_request_body_size=2 * LARGEST_BODY_BYTES,
        # Past these, waitress would spool the reader's text to a temporary file.
        inbuf_overflow=2 * LARGEST_BODY_BYTES,
        outbuf_overflow=sys.maxsize,
        ident="Plainread",
    )
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, _stop)
    write_address(address)

    def tick() -> None:
        # A first run's download can take longer than any wait for a reader.
        if not loader.is_loading:
            activity.tick(WATCH_SECONDS, loader.unload, _stop if until_idle else None)

    threading.Thread(target=_watch, args=(address_file(), address_file().read_bytes(), tick), daemon=True).start()
    print(f"Plainread is listening at {address.url}. Its token is in {address_file()}.", file=sys.stderr, flush=True)
    server.run()
