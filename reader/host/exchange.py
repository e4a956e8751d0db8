"""How any of the host's routes reads a request and streams a reply."""

import json
import sys
import traceback
from collections.abc import Callable, Iterator
from typing import Any

from flask import Response, abort, request

from reader.errors import Cancelled, PlainreadError

INTERNAL_ERROR = "Something went wrong inside Plainread."


def log_fault(error: BaseException) -> None:
    """An exception's message can quote the reader's text, so only its kind and its place are logged."""
    print(type(error).__name__, *traceback.format_tb(error.__traceback__), sep="\n", file=sys.stderr)


def json_body() -> dict[str, Any]:
    if not request.is_json:
        abort(415, "Send the body as JSON, with Content-Type: application/json.")
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError):
        abort(400, "The body is not valid JSON.")
    if not isinstance(body, dict):
        abort(400, 'The body must be a JSON object with a "text".')
    return body


def client_left() -> Callable[[], bool]:
    left: Callable[[], bool] = request.environ["waitress.client_disconnected"]
    return left


def stream(results: Iterator[dict[str, Any]]) -> Response:
    def lines() -> Iterator[str]:
        try:
            for result in results:
                yield json.dumps(result) + "\n"
        except Cancelled:
            return
        except PlainreadError as error:
            yield json.dumps({"error": str(error)}) + "\n"
        except Exception as error:
            log_fault(error)
            yield json.dumps({"error": INTERNAL_ERROR}) + "\n"

    return Response(lines(), mimetype="application/x-ndjson")
