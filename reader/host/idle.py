"""Give the memory back when nobody is reading. A host holds the open documents, so it stays while a window does."""

import gc
import sys
import threading
from collections.abc import Callable, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator

from reader.host.heap import give_back

IDLE_SECONDS = 10 * 60
# An open page calls every few minutes, but a browser may freeze a tab that is out of sight.
PAGE_GONE_SECONDS = 2 * 3600


class Activity:
    """Wraps the host's app. It counts the ticks that it is given, so the hours that a laptop sleeps do not count."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._working = 0
        self._since_work = 0.0
        self._since_page: float = PAGE_GONE_SECONDS

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_work = environ["REQUEST_METHOD"] != "HEAD"
        with self._lock:
            self._working += is_work
            if environ["PATH_INFO"].startswith("/desktop/"):
                self._since_page = 0.0
        return ClosingIterator(self._app(environ, start_response), self._finish if is_work else None)

    def _finish(self) -> None:
        with self._lock:
            self._working -= 1
            self._since_work = 0.0

    def tick(self, seconds: float, rest: Callable[[], None], end: Callable[[], None] | None) -> None:
        """No request starts while `rest` or `end` runs."""
        with self._lock:
            was_idle = self._since_work >= IDLE_SECONDS
            self._since_work = 0.0 if self._working else self._since_work + seconds
            self._since_page += seconds
            if self._since_work < IDLE_SECONDS:
                return
            if end and self._since_page >= PAGE_GONE_SECONDS:
                end()
            elif not was_idle:
                rest()


def empty_caches() -> None:
    """The voices and the OCR networks are each held by a cached function, which will load them again."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("reader.", "wordfreq")):
            for value in list(vars(module).values()):
                if hasattr(type(value), "cache_clear"):
                    value.cache_clear()
    gc.collect()
    give_back()
