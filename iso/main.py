"""The launcher's entry point. `./tessera`, the installed command and `ninja` all start here."""

import sys

from launcher.cli import main

sys.exit(main(sys.argv[1:]))
