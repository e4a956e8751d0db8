"""`plainread doctor`: try each link of the chain, and say how to mend the broken ones."""

import argparse
from itertools import chain

from reader.checkup.browsers import check_browsers
from reader.checkup.host import check_host, check_window
from reader.checkup.installation import check_files, check_settings
from reader.checkup.models import check_models
from reader.paths import INSTALLED, ROOT, home


def run(args: argparse.Namespace) -> int:
    print(f"Data folder: {home()}")
    problems = 0
    files = check_files(ROOT) if INSTALLED else ()
    checks = files, check_settings(), check_models(), check_host(), check_window(), check_browsers(args.profile)
    for verdict, finding in chain(*checks):
        print(f"{verdict:8}{finding}", flush=True)
        problems += verdict == "problem"
    return int(problems > 0)
