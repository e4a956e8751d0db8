"""The user's own language model server: where it is, and the rule that it is on this computer."""

import math
import os
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from reader.errors import InputError

EXAMPLE_URL = "http://127.0.0.1:8080/v1"
PATIENCE_SECONDS = 30.0


@dataclass(frozen=True)
class LlmServer:
    """An OpenAI-compatible server. `seconds` is how long one sentence may take."""

    url: str
    model: str = ""
    seconds: float = PATIENCE_SECONDS

    def __post_init__(self) -> None:
        self.address()
        if not (isinstance(self.seconds, int | float) and 0 < self.seconds < math.inf):
            raise InputError("The time to wait for the language model must be a number of seconds, above 0.")

    def address(self) -> tuple[str, int, str]:
        """The IP address, the port, and the path for chat. No name is looked up: it could lead anywhere."""
        try:
            parts = urlsplit(self.url)
            host = ip_address("127.0.0.1" if parts.hostname == "localhost" else parts.hostname or "")
            plain = self.url.isascii() and self.url.isprintable() and set(self.url).isdisjoint(" @?#%")
            if parts.scheme == "http" and host.is_loopback and plain:
                return str(host), parts.port or 80, f"{parts.path.rstrip('/') or '/v1'}/chat/completions"
        except (ValueError, AttributeError, TypeError):
            pass
        raise InputError(f"The language model must be on this computer, at an address like {EXAMPLE_URL}.")


def named_server(url: str | None = None, model: str | None = None) -> LlmServer:
    """What is not given comes from the environment."""
    if not (url := url or os.environ.get("PLAINREAD_LLM_URL")):
        raise InputError(
            f"Name your language model's server, such as {EXAMPLE_URL}, in --llm-url or PLAINREAD_LLM_URL."
        )
    try:
        seconds = float(os.environ.get("PLAINREAD_LLM_SECONDS") or PATIENCE_SECONDS)
    except ValueError:
        raise InputError("PLAINREAD_LLM_SECONDS must be a number.") from None
    return LlmServer(url, model or os.environ.get("PLAINREAD_LLM_MODEL", ""), seconds)
