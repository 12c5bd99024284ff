"""What the embedding page promises of the archives."""

import unittest

from iso.launcher.products import IMAGE, can_build
from tests.build.copies import run
from tests.support import BUILD, scratch

BYTE_FUNCTIONS = {"memcpy", "memmove", "memset", "memcmp"}


def archives():
    """A build without the cross file has none for kernels."""
    return ["libtessera.a"] + ["libtessera-kernel.a"] * can_build(BUILD, IMAGE)


class Archives(unittest.TestCase):
    def test_they_need_four_functions_keep_no_state_and_claim_one_prefix(self):
        for name in archives():
            with self.subTest(name):
                whole = scratch() / "whole.o"
                run("ld", "-r", "--whole-archive", BUILD / "gfx" / name, "-o", whole)
                needed = set(run("nm", "-j", "--undefined-only", whole).split())
                self.assertLessEqual(needed - {"_GLOBAL_OFFSET_TABLE_"}, BYTE_FUNCTIONS)

                offered = run("nm", "-j", "--defined-only", "--extern-only", whole).split()
                self.assertIn("tsr_render", offered)
                self.assertEqual([name for name in offered if not name.startswith("tsr_")], [])

                sections = (line.split() for line in run("size", "-A", whole).splitlines())
                writable = [
                    row[0]
                    for row in sections
                    if row and row[0].startswith((".bss", ".data")) and row[1] != "0"
                ]
                self.assertEqual([s for s in writable if not s.startswith(".data.rel.ro")], [])
