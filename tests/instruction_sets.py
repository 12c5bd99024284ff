"""Which instruction sets this CPU has, according to Linux rather than to the code under test."""

import unittest
from pathlib import Path

# Each set, and the flags in /proc/cpuinfo that its code needs.
INSTRUCTION_SETS = {
    "scalar": set(),
    "sse2": {"sse2"},
    "avx2": {"avx2", "bmi1", "popcnt"},
    "avx512": {"avx512f", "avx512bw", "avx512dq", "avx512vl", "avx2", "bmi1", "popcnt"},
}
CPU_FLAGS = set(Path("/proc/cpuinfo").read_text().split())


def skip_unless_cpu_has(simd):
    """Inside a subtest it skips only that subtest."""
    if not INSTRUCTION_SETS[simd] <= CPU_FLAGS:
        raise unittest.SkipTest(f"this CPU lacks {simd}")
