"""Every check that a rewrite must pass, whichever method proposed it."""

from reader.checks.alignment import Alignment
from reader.checks.cuts.openings import opening_faults
from reader.checks.edits import edit_faults, person_faults
from reader.checks.facts import exact_faults, role_faults
from reader.checks.fault import Fault
from reader.checks.form import form_faults
from reader.checks.scope import negation_faults, scope_faults, splice_faults
from reader.checks.wording import wording_faults

CHECKS = (
    opening_faults,
    edit_faults,
    person_faults,
    exact_faults,
    role_faults,
    negation_faults,
    scope_faults,
    splice_faults,
    wording_faults,
    form_faults,
)


def audit(found: Alignment) -> list[Fault]:
    if not found.tokens:
        return [Fault("is cut short")]
    return [fault for check in CHECKS for fault in check(found)]
