"""The docs as data."""

import re

from tests.support import SOURCE

DOCS = SOURCE / "docs"


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", (DOCS / page).read_text(), re.M | re.S)
