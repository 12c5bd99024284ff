"""The launcher's entry point. `./tessera`, the installed command and `ninja` all start here."""

import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from iso.launcher.cli import main  # noqa: E402

sys.exit(main(sys.argv[1:]))
