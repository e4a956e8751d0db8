"""From a new process to the first easy sentence, with the files in the system's cache."""

import json
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from statistics import median

from export.benchmark import texts
from export.benchmark.measuring import ask, heading, milliseconds, own_host, row
from export.benchmark.peers import THREADS, converted
from reader.host.client import COMMAND
from reader.simplifier import Simplifier

# Where torch and transformers are installed, ctranslate2 spends seconds importing them. A product would not have them.
PEER = """
import sys
sys.modules.update(torch=None, transformers=None)
import ctranslate2
translator = ctranslate2.Translator(sys.argv[1], compute_type="int8", intra_threads=int(sys.argv[2]))
print(translator.translate_batch([sys.argv[3:]], beam_size=1)[0].hypotheses[0])
"""


def _command(arguments: list[str], text: str = "") -> float:
    return milliseconds(partial(subprocess.run, arguments, input=text.encode(), capture_output=True, check=True))


def _host(text: str) -> float:
    with ExitStack() as stack:
        return milliseconds(lambda: list(ask(stack.enter_context(own_host()), "/v1/simplify", text=text)))


def run(product: Simplifier, items: int) -> None:
    folder = converted() / "ctranslate2"
    words = json.loads((folder / "shared_vocabulary.json").read_text(encoding="utf-8"))
    times = []
    for text in texts.sentences(items // 4):
        for prompt in texts.prompts(product, text)[:1]:
            peer = [sys.executable, "-c", PEER, str(folder), str(THREADS), *(words[token] for token in prompt)]
            times.append((_command([*COMMAND, "simplify"], text), _host(text), _command(peer)))
    heading(f"Cold start, median ms of {len(times)}", "Command line", "Host and HTTP", "CTranslate2")
    row("To the first easy sentence", *map(median, zip(*times, strict=True)))
