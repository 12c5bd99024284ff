"""Each case and subtest counts once in the last line, and one that did not run is not a pass."""

import functools
import subprocess
import unittest
from unittest import mock

from tests import instruction_sets
from tests.runner.builds import meson_tests
from tests.runner.outcome import FAILED, PASSED, SKIPPED
from tests.runner.python_tests import Collector
from tests.support import SOURCE, scratch

CASES = """
#include <stdio.h>
#include <stdlib.h>
#include "tests/arch/unit.h"
TEST(passes) { printf("half a line"); }
TEST(skips) { print_message("no such CPU\\n"); skip(); }
TEST(fails) { assert_int_equal(1, 2); }
TEST(exits) { exit(0); }
#define RUN(...) cmocka_run_group_tests(((struct CMUnitTest[]){__VA_ARGS__}), NULL, NULL)
#define CASE cmocka_unit_test
"""

PROGRAMS = {
    "good": "RUN(CASE(passes), CASE(skips))",
    "mixed": "RUN(CASE(fails), CASE(skips), CASE(passes))",
    "cut_short": "RUN(CASE(passes), CASE(exits))",
    "objects_at_exit": 'RUN(CASE(passes)) + fputs("a leak", stderr) * 0 + 1',
    "plain": "0",
    "plain_failure": "1",
}


@functools.lru_cache(maxsize=None)
def unit_outcomes():
    project = scratch()
    lines = ["project('counted', 'c')", "cmocka = dependency('cmocka')"]
    for name, status in PROGRAMS.items():
        (project / f"{name}.c").write_text(f"{CASES}int main(void) {{ return {status}; }}\n")
        lines.append(f"test('{name}', executable('{name}', '{name}.c', dependencies: cmocka))")
    (project / "tests").symlink_to(SOURCE / "tests")
    (project / "meson.build").write_text("\n".join(lines))
    subprocess.run(["meson", "setup", "build"], cwd=project, capture_output=True, check=True)
    return {outcome.name: outcome for outcome in meson_tests(project / "build", "")}


class UnitTests(unittest.TestCase):
    def test_each_case_has_its_own_state(self):
        self.assertEqual(
            {name: outcome.state for name, outcome in unit_outcomes().items()},
            {
                "good: passes": PASSED,
                "good: skips": SKIPPED,
                "mixed: fails": FAILED,
                "mixed: skips": SKIPPED,
                "mixed: passes": PASSED,
                "cut_short: passes": PASSED,
                "cut_short: exits": FAILED,
                "objects_at_exit: passes": PASSED,
                "objects_at_exit": FAILED,
                "plain": PASSED,
                "plain_failure": FAILED,
            },
        )

    def test_the_reason_is_kept(self):
        self.assertEqual(unit_outcomes()["good: skips"].detail, "no such CPU\n")
        self.assertIn("0x1 != 0x2", unit_outcomes()["mixed: fails"].detail)
        self.assertIn("a leak", unit_outcomes()["objects_at_exit"].detail)


class PythonTests(unittest.TestCase):
    def test_each_instruction_set_that_the_cpu_lacks_is_one_skip(self):
        class Sweep(unittest.TestCase):
            def runTest(self):
                for simd in instruction_sets.INSTRUCTION_SETS:
                    with self.subTest(simd):
                        instruction_sets.skip_unless_cpu_has(simd)

        for flags, lacking in [
            ("sse2 avx", 2),
            ("sse2 avx2 bmi1 popcnt avx512f", 1),
            ("sse2 avx2 bmi1 popcnt avx512f avx512bw avx512dq avx512vl", 0),
        ]:
            with self.subTest(flags):
                collector = Collector()
                with mock.patch.object(instruction_sets, "CPU_FLAGS", set(flags.split())):
                    Sweep().run(collector)
                states = [outcome.state for outcome in collector.outcomes]
                self.assertEqual(states, [PASSED] * (4 - lacking) + [SKIPPED] * lacking)
