"""Which directory a checkout builds in."""

import json
import os
import unittest
from unittest import mock

from iso.launcher import products
from tests.support import scratch


class BuildDirectory(unittest.TestCase):
    def setUp(self):
        self.source, self.cache = scratch(), scratch()
        for patch in (
            mock.patch.object(products, "SOURCE", self.source),
            mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.cache), TESSERA_BUILD=""),
        ):
            patch.start()
            self.addCleanup(patch.stop)

    def configure(self, system, source):
        info = self.source / "build/meson-info"
        info.mkdir(parents=True)
        directories = {"source": str(source), "build": str(source / "build")}
        (info / "meson-info.json").write_text(json.dumps({"directories": directories}))
        (info / "intro-machines.json").write_text(json.dumps({"host": {"system": system}}))

    def test_a_users_own_cross_build_is_shared(self):
        self.configure("none", self.source)
        self.assertEqual(products.build_directory(), self.source / "build")

    def test_a_build_without_kernels_is_left_alone(self):
        self.configure("linux", self.source)
        self.assertEqual(products.build_directory(), self.source / "build-cross")

    def test_a_build_that_was_copied_with_the_checkout_is_left_alone(self):
        self.configure("none", scratch())
        self.assertEqual(products.build_directory(), self.source / "build-cross")

    def test_a_read_only_checkout_builds_in_the_cache(self):
        with mock.patch("os.access", return_value=False):
            self.assertEqual(products.build_directory().parent, self.cache / "tessera")
