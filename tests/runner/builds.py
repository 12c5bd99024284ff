"""The builds that are tested, and their C unit tests."""

import json
import os
import subprocess

from tests.runner import cmocka
from tests.runner.outcome import FAILED, PASSED, SKIPPED, Outcome, attempt
from tests.support import SOURCE, WERROR, scratch

BUILDS = SOURCE / "build-test"
MAIN = BUILDS / "cross"
QUICK = BUILDS / "quick"

# The renderer compiles several times as fast with these, and draws the same pixels.
LIGHTLY_OPTIMISED = "-Doptimization=1"
NO_FORCED_INLINING = "-DTSR_QUICK_BUILD"

# A report ends the test anyway, and checks that never return are quicker to compile.
NO_RECOVERY = "-fno-sanitize-recover=all"

# GCC's ThreadSanitizer does not take fences. This also has clang's warnings see the host code.
CLANG = {"CC": "clang", "CXX": "clang++"}
SANITIZER_OPTIONS = {"UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1"}
SANITIZER_SLOWDOWN = "10"


def configure(folder, options, variables=()):
    again = ["--reconfigure"] if (folder / "build.ninja").exists() else []
    command = ["meson", "setup", *again, WERROR, *options, folder]
    return attempt(f"configure {folder.name}", command, env={**os.environ, **dict(variables)})


def configure_main():
    return configure(MAIN, ["--cross-file", "cross-x86_64.ini"])


def build(folder):
    return attempt(f"build {folder.name}", ["ninja", "--quiet", "-C", folder])


def build_main():
    return build(MAIN)


def configure_quick():
    return configure(QUICK, [LIGHTLY_OPTIMISED, f"-Dc_args={NO_FORCED_INLINING}"])


def build_quick():
    return build(QUICK)


def meson_tests(folder, match, options=(), wrapper=()):
    listed = json.loads((folder / "meson-info/intro-tests.json").read_bytes())
    names = [test["name"] for test in listed if match in test["name"]]
    if match and not names:
        return []
    log = folder / "meson-logs/testlog.json"
    log.unlink(missing_ok=True)
    command = [*wrapper, "meson", "test", "-C", folder, *options, *(names if match else [])]
    variables = {**os.environ, **SANITIZER_OPTIONS, **cmocka.ENVIRONMENT}
    whole = attempt("meson test", command, env=variables)

    states = {"OK": PASSED, "EXPECTEDFAIL": PASSED, "SKIP": SKIPPED}
    results = map(json.loads, log.read_text().splitlines() if log.exists() else [])
    outcomes = []
    for result in results:
        state = states.get(result["result"], FAILED)
        printed = result["stdout"], result.get("stderr", "")
        outcomes += cmocka.outcomes(result["name"], state, *printed)
    explained = whole.state == PASSED or any(outcome.state == FAILED for outcome in outcomes)
    return outcomes if outcomes and explained else [Outcome(whole.name, FAILED, whole.detail)]


def sanitized_tests(name, sanitizers, match, wrapper=()):
    folder = BUILDS / name
    options = [f"-Db_sanitize={sanitizers}", "-Db_lundef=false", LIGHTLY_OPTIMISED]
    options += [f"-Dc_args={NO_FORCED_INLINING} {NO_RECOVERY}", f"-Dcpp_args=-O0 {NO_RECOVERY}"]
    configured = configure(folder, options, CLANG)
    if configured.state == FAILED:
        return [configured]
    left_out = ["--no-suite", "one-thread"] if sanitizers == "thread" else []
    options = ["--timeout-multiplier", SANITIZER_SLOWDOWN, *left_out]
    return meson_tests(folder, match, options, wrapper)


def thread_sanitized_tests(match):
    """ThreadSanitizer needs its addresses free, and some containers forbid turning ASLR off."""
    no_aslr = ["setarch", "-R"]
    if attempt("setarch", [*no_aslr, "true"]).state == PASSED:
        return sanitized_tests("tsan", "thread", match, no_aslr)

    probe = scratch() / "probe"
    compiler = ["clang", "-fsanitize=thread", "-x", "c", "-", "-o", probe]
    subprocess.run(compiler, input=b"int main(void) { return 0; }", check=True)
    if any(attempt("probe", [probe]).state == FAILED for _ in range(20)):
        return [Outcome("tsan", SKIPPED, "it cannot start with ASLR on, and setarch -R is refused")]
    return sanitized_tests("tsan", "thread", match)
