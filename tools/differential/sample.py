"""One generated skill, in the form that can be shrunk."""

import hashlib
from dataclasses import dataclass

from .cases import Case
from .layouts import LAYOUTS, NAME_LENGTH
from .runtimes import spelt_for


@dataclass(frozen=True)
class Sample:
    # Bytes that are not UTF-8 are held as surrogate escapes.
    text: str
    layout: str
    oddities: tuple[str, ...]

    def case(self, runtime: str) -> Case:
        """Named by its content, so that a finding is kept once."""
        key = ascii((runtime, self.layout, self.text)).encode()
        name = f"fuzz-{hashlib.sha256(key).hexdigest()}"[:NAME_LENGTH]
        content: str | bytes = self.text
        if any("\udc80" <= c <= "\udcff" for c in self.text):
            filled = self.text.replace("{name}", spelt_for(runtime, name))
            content = filled.encode(errors="surrogateescape")
        return Case(name, LAYOUTS[self.layout](content), (runtime,))
