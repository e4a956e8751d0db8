"""One chat request. `http.client` knows no proxies and follows no redirects, so the text goes only where it is sent."""

import json
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any

from reader.errors import MethodUnavailable
from reader.llm import LlmServer

CONNECT_SECONDS = 3
PAUSE_SECONDS = 0.05
LARGEST_ANSWER_BYTES = 200_000


def _exchange(connection: HTTPConnection, path: str, body: dict[str, Any]) -> str:
    connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
    with connection.getresponse() as response:
        if response.status != HTTPStatus.OK:
            raise MethodUnavailable(f"The language model's server answered with status {response.status}.")
        choice = json.loads(response.read(LARGEST_ANSWER_BYTES))["choices"][0]
    # Encoding refuses half of a surrogate pair, which JSON can carry.
    text: str = choice["message"]["content"].encode().decode()
    return "" if choice.get("finish_reason") == "length" else text


def chat(server: LlmServer, body: dict[str, Any], pause: Callable[[], None]) -> str:
    """The answer, or nothing if it was cut short. It waits until `pause` raises."""
    host, port, path = server.address()
    try:
        with closing(HTTPConnection(host, port, CONNECT_SECONDS)) as connection, ThreadPoolExecutor(1) as worker:
            connection.connect()
            connection.sock.settimeout(None)
            # A socket's timeout starts again at every byte, and cannot be cancelled. So a thread does the waiting.
            with connection.sock.dup() as line:
                answer = worker.submit(_exchange, connection, path, {"model": server.model or "default", **body})
                try:
                    while not wait([answer], PAUSE_SECONDS).done:
                        pause()
                    return answer.result()
                finally:
                    with suppress(OSError):
                        line.shutdown(socket.SHUT_RDWR)
    except OSError:
        raise MethodUnavailable("The language model's server cannot be reached.") from None
    except (HTTPException, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise MethodUnavailable("The language model's server gave an answer that is no chat completion.") from None
