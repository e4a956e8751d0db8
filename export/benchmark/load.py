"""The host's memory over a long run, its rest, and how it serves several clients."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil

from export.benchmark import texts
from export.benchmark.measuring import ask, heading, milliseconds, own_host, row
from export.corpus.rows import load_split
from reader.host.address import Address
from reader.simplifier import Simplifier

CLIENTS = 20
IDLE_SECONDS = 10
PARAGRAPHS_A_REQUEST = 50
MEGABYTE = 1e6


def _click(host: Address, text: str) -> float:
    return milliseconds(lambda: list(ask(host, "/v1/simplify", text=text)))


def clients(product: Simplifier, items: int) -> None:
    clicks, book = texts.sentences(CLIENTS), "\n\n".join(texts.article())
    with own_host() as host, ThreadPoolExecutor(CLIENTS) as pool:
        _click(host, texts.WARM_UP)
        alone = [_click(host, text) for text in clicks]
        together = list(pool.map(partial(_click, host), clicks))
        reading = pool.submit(list, ask(host, "/v1/simplify", text=book, background=True))
        behind = [_click(host, text) - before for text, before in zip(clicks, alone, strict=True)]
        if reading.done():
            raise RuntimeError("The background work ended before the clicks did.")
        reading.result()
    heading("Several clients", "Median ms", "Longest ms")
    row("One sentence, alone", median(alone), max(alone))
    row("Added to it by a book in the background", median(behind), max(behind))
    row(f"{CLIENTS} at once", median(together), max(together))


def memory(product: Simplifier, items: int) -> None:
    """Each paragraph is one different sentence of the corpus, and the result cache is on, as it is for readers."""
    rows = load_split("train") + load_split("dev") + load_split("test")
    sources = [text for entry in rows for text in (entry.source, entry.rewrites["light"], entry.rewrites["plain"])]
    total = 250 * items
    waiting = islice(cycle(dict.fromkeys(sources)), total)
    heading("Paragraphs done", "Resident MB", "Peak MB")
    with own_host() as host:
        process, done = psutil.Process(host.pid), 0
        while batch := list(islice(waiting, PARAGRAPHS_A_REQUEST)):
            done += len(list(ask(host, "/v1/simplify", True, text="\n\n".join(batch))))
            if done % (total // 10) < PARAGRAPHS_A_REQUEST:
                status = Path(f"/proc/{host.pid}/status").read_text(encoding="utf-8").split()
                peak = 1024 * int(status[status.index("VmHWM:") + 1])
                row(done, process.memory_info().rss / MEGABYTE, peak / MEGABYTE)
        time.sleep(1)
        print(f"\nIdle, it uses {process.cpu_percent(IDLE_SECONDS):.1f}% of a core.")
