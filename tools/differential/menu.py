"""Claude Code's descriptions can be seen only in its slash menu, which alters them."""

import re
import unicodedata
from dataclasses import replace

from .verdict import Verdict


def plain(text: str) -> str:
    """Undo the menu's escapes and collapse white space. It leaves `&` alone, so this does too."""
    return " ".join(text.replace("&lt;", "<").replace("&gt;", ">").split())


def without_menu_effects(verdict: Verdict) -> Verdict:
    """Erase whatever the menu would, so that only the loader's own work is compared."""
    loaded = [s | {"description": _visible(s["description"] or "")} for s in verdict.loaded]
    return replace(verdict, loaded=loaded)


def _visible(text: str) -> str:
    text = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", text)
    return plain("".join(" " if unicodedata.category(c) in ("Cc", "Cf") else c for c in text))
