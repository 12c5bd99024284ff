"""Reads what a cmocka program printed, so that each of its cases counts on its own."""

import re

from tests.runner.outcome import FAILED, PASSED, SKIPPED, Outcome

# Unlike TAP, this format announces a case before it runs, so a crash has a name.
ENVIRONMENT = {"CMOCKA_MESSAGE_OUTPUT": "SUBUNIT"}
STATES = {"success": PASSED, "skip": SKIPPED, "failure": FAILED, "error": FAILED}


def case_outcome(program, case, printed, errors):
    name = f"{program}: {case}"
    # What the case itself printed may not have ended its line.
    verdict = re.search(rf"({'|'.join(STATES)}): {re.escape(case)}( \[|$)", printed, re.M)
    if not verdict:
        return Outcome(name, FAILED, f"{printed}{errors}\nthe program ended during this case")
    state = STATES[verdict[1]]
    return Outcome(name, state, printed + errors if state == FAILED else printed[:verdict.start()])


def outcomes(program, state, output, errors):
    """`state` is the whole program's. It counts only where the cases do not account for it, as
    when there are none, or when a sanitizer objects at exit."""
    _, *parts = re.split(r"^test: (.+)\n", output, flags=re.M)
    cases = [case_outcome(program, *part, errors) for part in zip(parts[::2], parts[1::2])]
    if cases and (state == PASSED or any(case.state == state for case in cases)):
        return cases
    return [*cases, Outcome(program, state, output + errors)]
