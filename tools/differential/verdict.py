"""What a loader, or skillsure, makes of a tree."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# Always `name`, `description` and `path`; some runtimes add fields.
Skill = dict[str, Any]


@dataclass(frozen=True)
class Verdict:
    aborts: str | None = None
    loaded: list[Skill] = field(default_factory=list)
    # Only skillsure gives these two: copies that lose or race for a name, and its own failure.
    hidden: list[Skill] = field(default_factory=list)
    failure: str | None = None

    def __str__(self) -> str:
        if self.failure:
            return f"gives no answer: {self.failure}"
        if self.aborts:
            return f"aborts: {self.aborts}"
        skills = (f"{quote(s['name'])} = {quote(s['description'])}" for s in self.loaded)
        return "; ".join(skills) or "loads nothing"

    def texts(self) -> list[tuple[str, str]]:
        """Each loaded skill's name and description, in a form that can be compared."""
        return sorted((_readable(s["name"]), _readable(s["description"])) for s in self.loaded)


# Gives one verdict for each tree.
Judge = Callable[[Sequence[Path]], list[Verdict]]


def difference(real: Verdict, predicted: Verdict) -> str | None:
    """The kind of disagreement, if there is one."""
    if predicted.failure:
        return "no answer"
    if bool(real.aborts) != bool(predicted.aborts):
        return "abort missed" if real.aborts else "abort invented"
    want, got = real.texts(), predicted.texts()
    if len(want) != len(got):
        return "load missed" if len(want) > len(got) else "drop missed"
    if [name for name, _ in want] != [name for name, _ in got]:
        return "name"
    return "description" if want != got else None


def quote(value: object, width: int = 240) -> str:
    """One line for a terminal, with invisible characters spelt out and a long middle cut."""
    if isinstance(value, str) and len(value) > width:
        head, tail = value[: width // 2], value[-width // 2 :]
        return f"{quote(head)} ...{len(value) - len(head) - len(tail)} more... {quote(tail)}"
    text = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _readable(text: str | None) -> str:
    # Decoders differ in how many replacement characters they put for the same bad bytes.
    return "(garbled)" if text and "\ufffd" in text else text or ""
