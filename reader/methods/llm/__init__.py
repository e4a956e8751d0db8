"""One-shot prompts to the user's own language model, after the Portuguese benchmark."""

import logging
import time
from collections.abc import Callable

from reader.checks.alignment import align
from reader.checks.audit import audit
from reader.errors import InputError, MethodUnavailable
from reader.language.language import Language
from reader.llm import LlmServer, named_server
from reader.methods.llm.chat import chat
from reader.methods.llm.prompts import KINDS, Prompts
from reader.paths import ASSETS
from reader.rewrite.proposer import Candidate, Proposer, Request
from reader.rewrite.rewriter import Rewriter

# After a failure the server is left alone for this long, so that the next sentences do not wait for it too.
REST_SECONDS = 300
SAMPLING = {"temperature": 1.0, "top_p": 0.9, "seed": 0}


def _impatient(pause: Callable[[], None], seconds: float) -> Callable[[], None]:
    """A pause that gives up after `seconds`. The time that other callers take is not the server's, and is left out."""
    deadline = time.monotonic() + seconds

    def timed() -> None:
        nonlocal deadline
        if (left := deadline - time.monotonic()) < 0:
            raise MethodUnavailable("The language model's server is too slow.")
        pause()
        deadline = time.monotonic() + left

    return timed


class LlmProposer:
    def __init__(self, language: Language, prompts: Prompts, server: LlmServer) -> None:
        self._language, self._prompts, self._server = language, prompts, server
        self._resting_until = 0.0

    def _candidates(self, request: Request, decoding: str, pause: Callable[[], None]) -> list[Candidate]:
        sentence, pause = request.sentence, _impatient(pause, self._server.seconds)
        # Half a token a character is room for twice the sentence, in any of our alphabets.
        settings = {
            "max_tokens": 16 + len(sentence.text) // 2,
            **(SAMPLING if decoding == "sample" else {"temperature": 0}),
        }
        texts: list[str] = []
        for kind in KINDS if request.checked else KINDS[:1]:
            pause()
            body = {"messages": self._prompts.messages(kind, sentence.text), **settings}
            text = self._prompts.rewrite_in(chat(self._server, body, pause), sentence.text)
            if text and text not in texts and len(text) <= 3 * len(sentence.text) and text.isprintable():
                texts.append(text)
                # Each answer costs seconds, so the first that will pass is enough.
                if text != sentence.text and not audit(align(self._language, sentence, text)):
                    break
        return list(map(Candidate, texts))

    def propose(self, requests: list[Request], decoding: str, pause: Callable[[], None]) -> list[list[Candidate]]:
        if time.monotonic() < self._resting_until:
            raise MethodUnavailable("The language model's server failed a short time ago.")
        try:
            # A refused sentence has had every prompt already.
            return [[] if request.refused else self._candidates(request, decoding, pause) for request in requests]
        except MethodUnavailable as error:
            self._resting_until = time.monotonic() + REST_SECONDS
            logging.getLogger(__name__).warning("%s Plainread will use its own method for now.", error)
            raise


def proposer(rewriter: Rewriter) -> Proposer:
    path = ASSETS / rewriter.language.code / "prompts.toml"
    if not path.exists():
        raise InputError(f"There are no prompts for {rewriter.language.grammar.name}. Choose another method.")
    return LlmProposer(rewriter.language, Prompts(path), rewriter.llm or named_server())
