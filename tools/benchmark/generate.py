"""Writes a project whose skills have the sizes, files and faults of public ones."""

import math
from pathlib import Path
from random import Random

SKILLS = 1273
# Measured over 4,540 public skills: SKILL.md has a median of 5,910 bytes, and 1% pass 31,119.
_MEDIAN_BYTES, _SIGMA = 5910, 0.71
_WORDS = (
    *("the", "a", "of", "and", "to", "each", "when", "before", "with", "for", "then", "every"),
    *("review", "deploy", "invoice", "schema", "release", "branch", "report", "query", "test"),
    *("check", "write", "list", "compare", "update", "customer", "pipeline", "summary", "cache"),
)
_PYTHON = """\
#!/usr/bin/env -S uv run --script
# /// script
# requires-python = ">=3.11"
# dependencies = ["httpx>=0.27"]
# ///
import json
import sys

import httpx
"""
_FUNCTION = """

def step_{0}(url: str) -> str:
    rows = [row for row in httpx.get(url).json() if row["rank"] > {0}]
    print(len(rows), file=sys.stderr)
    return json.dumps(rows, indent=2)
"""
_SHELL = '#!/bin/sh\nset -eu\nfor file in "$@"; do\n  wc -l "$file"\ndone\n'


def generate_project(project: Path) -> None:
    random = Random(0)
    for number in range(SKILLS):
        name = "-".join((*random.sample(_WORDS[12:], 2), str(number)))
        _write_skill(project / ".agents/skills" / name, random)


def _write_skill(folder: Path, random: Random) -> None:
    files: dict[str, str] = {}
    pointers = []
    # Most skills are one file; a few have dozens.
    if random.random() < 0.35:
        for number in range(min(40, int(random.expovariate(1 / 3)) + 1)):
            files[f"references/topic-{number}.md"] = _markdown(random)
            pointers.append(f"- See [topic {number}](references/topic-{number}.md).")
    if random.random() < 0.15:
        for number in range(random.randint(1, 3)):
            functions = map(_FUNCTION.format, range(random.randint(3, 60)))
            files[f"scripts/task_{number}.py"] = _PYTHON + "".join(functions)
            pointers.append(f"- Run `uv run scripts/task_{number}.py`.")
        files["scripts/count.sh"] = _SHELL
    if random.random() < 0.02:
        pointers.append("- See [the old notes](references/gone.md).")
    files["SKILL.md"] = _header(folder.name, random) + _markdown(random) + "\n".join(pointers)
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", encoding="utf-8")
        path.chmod(0o755 if name.startswith("scripts/") else 0o644)


def _header(name: str, random: Random) -> str:
    description = f"{_sentence(random)} {_sentence(random)} Use when {_sentence(random).lower()}"
    [description] = random.choices(
        (description, f'"{description}"', f">\n  {description}", f"Use when: {description}"),
        (70, 20, 9.4, 0.6),
    )
    [more] = random.choices(
        ("", "license: MIT\ntags: [a, b]\n", "metadata:\n  version: 1.0\n"), (48, 45, 7)
    )
    [name] = random.choices((name, name.replace("-", " ").title()), (96, 4))
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n\n"


def _markdown(random: Random) -> str:
    size = random.lognormvariate(math.log(_MEDIAN_BYTES), _SIGMA)
    text = f"# {_sentence(random)}\n\n"
    while len(text) < size:
        text += f"{_block(random)}\n\n"
    return text


def _block(random: Random) -> str:
    a, b, c = (_sentence(random) for _ in range(3))
    word = random.choice(_WORDS)
    return random.choice(
        (
            f"## {a[:30]}",
            f"{a} {b} {c}",
            f"{a} Set `{word}.limit` \u2014 see [the guide](https://example.com/{word}). {b}",
            f"- **{word}**: {a}\n- {b}\n  - {c}",
            f"1. {a}\n2. {b}\n3. {c}",
            f"```bash\n# {a}\ngit log --oneline | grep {word}\n```",
            f"| step | note |\n| --- | --- |\n| `{word}` | {a} |\n| next | {b} |",
        )
    )


def _sentence(random: Random) -> str:
    return " ".join(random.choices(_WORDS, k=random.randint(6, 16))).capitalize() + "."
