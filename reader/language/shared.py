"""The one parser that the languages with Universal Dependencies tags share, loaded when the first of them needs it."""

import threading
import time
from functools import lru_cache

from reader.errors import PackError
from reader.language.universal import PART, UniversalParser
from reader.model.pack import Progress, open_part

# A mix of methods, and the checks, look at the same sentence several times.
RECENT_SENTENCES = 256
# Without a network each try can take long, so a whole page waits for only one.
RETRY_SECONDS = 60.0


class SharedParser:
    def __init__(self, parser: UniversalParser) -> None:
        self.parse = lru_cache(RECENT_SENTENCES)(parser.parse)


class _Loader:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._parser: SharedParser | None = None
        self._failure, self._retry_at = "", 0.0

    def __call__(self, progress: Progress | None) -> SharedParser:
        with self._lock:
            if self._parser is None:
                if time.monotonic() < self._retry_at:
                    raise PackError(self._failure)
                try:
                    self._parser = SharedParser(UniversalParser(open_part(PART, progress)))
                except PackError as error:
                    self._failure, self._retry_at = str(error), time.monotonic() + RETRY_SECONDS
                    raise
            return self._parser

    def cache_clear(self) -> None:
        """An idle host calls this, as it does on any cached function."""
        self._parser = None


shared_parser = _Loader()
