"""A build with no demos, as on the embedding page, installs the library and no command."""

import json
import unittest

from tests.build.copies import run
from tests.support import SOURCE, scratch


class LibraryOnly(unittest.TestCase):
    def test_no_command_is_installed(self):
        build = scratch()
        options = ["--prefix=/prefix", "--libdir=lib", "-Ddemos=", "-Dtests=false"]
        run("meson", "setup", *options, build, SOURCE)
        installed = json.loads((build / "meson-info/intro-installed.json").read_bytes()).values()
        self.assertIn("/prefix/lib/libtessera.a", installed)
        self.assertNotIn("/prefix/bin/tessera", installed)
