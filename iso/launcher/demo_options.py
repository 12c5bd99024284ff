"""What a demo's host program says about its options, and the same in words for `--help`."""

import textwrap
from dataclasses import dataclass

from .messages import Report, parse_report, printable

HELP_WIDTH = 80
MEANING_COLUMN = 16


@dataclass(frozen=True)
class DemoOptions:
    defaults: list[str]  # The `name=value` words with which it changes the shared defaults.
    has_effects: bool  # Whether it obeys shading=pbr and shadows=on.
    own: list[Report]

    @classmethod
    def parse(cls, output: bytes) -> "DemoOptions":
        summary, *own = map(parse_report, output.splitlines())
        return cls(summary["defaults"].split(), summary["effects"], own)

    def describe(self, title: str) -> str:
        lines = [f"options of {title}:" if self.own else f"{title} has no options of its own."]
        for option in self.own:
            default = f"; default {option['value']}" if option["value"] else ""
            values = f"({option['allowed']}{default})"
            paragraphs = [option["meaning"], values] if option["meaning"] else [values]
            flag = f"  --{option['name']} ".ljust(MEANING_COLUMN)
            margin = " " * MEANING_COLUMN
            for paragraph in paragraphs:
                lines += textwrap.wrap(
                    printable(paragraph), HELP_WIDTH, initial_indent=flag, subsequent_indent=margin
                )
                flag = margin
        if self.defaults:
            words = (f"--{word.replace('=', ' ', 1)}" for word in self.defaults)
            lines.append(f"  It starts with {' '.join(words)}.")
        return "\n".join(lines)
