"""Which directory a checkout builds in."""

import os
import shutil
import subprocess
import unittest
from unittest import mock

from iso.launcher import products
from tests.support import SOURCE, scratch

CROSS = ("--cross-file", SOURCE / "cross-x86_64.ini")
PROJECT = """
project('small')
if host_machine.system() == 'none'
  custom_target(output: 'tessera.iso', command: 'true')
endif
"""


class BuildDirectory(unittest.TestCase):
    def setUp(self):
        self.source, self.cache = scratch(), scratch()
        for patch in (
            mock.patch.object(products, "SOURCE", self.source),
            mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.cache), TESSERA_BUILD=""),
        ):
            patch.start()
            self.addCleanup(patch.stop)

    def configure(self, source, *options):
        """A project that, like the real one, has the image as a target only in a cross build."""
        (source / "meson.build").write_text(PROJECT)
        command = ["meson", "setup", *options, "build"]
        subprocess.run(command, cwd=source, capture_output=True, check=True)

    def test_a_users_own_cross_build_is_shared(self):
        self.configure(self.source, *CROSS)
        self.assertEqual(products.build_directory(), self.source / "build")

    def test_a_build_without_kernels_is_left_alone(self):
        self.configure(self.source)
        self.assertEqual(products.build_directory(), self.source / "build-cross")

    def test_a_build_that_was_copied_with_the_checkout_is_left_alone(self):
        original = scratch()
        self.configure(original, *CROSS)
        shutil.copytree(original / "build", self.source / "build")
        self.assertEqual(products.build_directory(), self.source / "build-cross")

    def test_a_read_only_checkout_builds_in_the_cache(self):
        with mock.patch("os.access", return_value=False):
            self.assertEqual(products.build_directory().parent, self.cache / "tessera")
