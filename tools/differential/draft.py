"""A SKILL.md in parts, so that oddities can be applied in any combination."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .layouts import PLAIN
from .vocabulary import BODY


@dataclass
class Entry:
    key: str
    value: str
    separator: str = ": "
    # Ways of writing the value, such as quoting. They apply last, to whatever it has become.
    styles: list[Callable[[str], str]] = field(default_factory=list)

    def __str__(self) -> str:
        value = self.value
        for style in self.styles:
            value = style(value)
        separator = self.separator.rstrip(" ") if value[:1] in ("", "\n") else self.separator
        return f"{self.key}{separator}{value}"


@dataclass
class Draft:
    name: Entry
    description: Entry
    header: list[Entry | str]
    opening: str = "---"
    closing: str = "---"
    body: str = BODY
    layout: str = PLAIN
    indent: str = ""
    # Changes to the whole file, such as its line ends.
    finishes: list[Callable[[str], str]] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [self.indent + line for entry in self.header for line in str(entry).split("\n")]
        text = "\n".join(filter(None, (self.opening, "\n".join(lines), self.closing)))
        text += f"\n{self.body}"
        for finish in self.finishes:
            text = finish(text)
        return text
