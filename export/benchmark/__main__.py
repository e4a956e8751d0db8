"""Time Plainread, alone and beside other runtimes with the same weights and threads. Use a quiet Linux machine."""

import argparse

from export.benchmark import cold, fidelity, hardware, load, race
from reader.simplifier import Simplifier

PARTS = {
    "fidelity": fidelity.run,
    "race": race.run,
    "cold": cold.run,
    "clients": load.clients,
    "hardware": hardware.run,
    "memory": load.memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="default: every part")
    parser.add_argument("--items", type=int, default=40, help="how many sentences; the other sizes follow from it")
    args = parser.parse_args()
    product = Simplifier()
    for name in args.only:
        PARTS[name](product, args.items)


if __name__ == "__main__":
    main()
