"""What the tests share: commands, scratch repositories, and the commit under test."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
SKILL = ".agents/skills/invoices/SKILL.md"
GUIDE = ".agents/skills/invoices/references/guide.md"
GOOD = """\
---
name: invoices
description: Drafts invoices. Use when a customer must be billed.
metadata:
  version: "1.0"
---

Follow [the guide](references/guide.md).
"""
# Bub drops a skill whose metadata holds a number. The fault is at 5:12, and its fix gives GOOD.
FAULTY = GOOD.replace('"1.0"', "1.0")

_SCRATCH = Path(tempfile.mkdtemp(prefix="skillsure-")).resolve()
atexit.register(shutil.rmtree, _SCRATCH, ignore_errors=True)
_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "Test"), ("EMAIL", "test@example.com"))
}


def run(
    *command: str | Path,
    cwd: Path,
    env: Mapping[str, str] | None = None,
    status: int | None = 0,
) -> subprocess.CompletedProcess[str]:
    """Runs a command, with both streams in `stdout`. A `status` of None allows any."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **_IDENTITY, **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=3600,
    )
    if status is not None and done.returncode != status:
        raise AssertionError(f"{command} exited {done.returncode}, not {status}:\n{done.stdout}")
    return done


def scratch() -> Path:
    return Path(tempfile.mkdtemp(dir=_SCRATCH))


def write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def project(skill: str, below: str = ".") -> Path:
    """A new git repository with one skill, in a project at `below`."""
    top = scratch() / "a project"
    write(top / below, {SKILL: skill, GUIDE: "Number each invoice.\n"})
    run("git", "init", "--quiet", cwd=top)
    return top


@functools.cache
def source() -> Path:
    """A clone of the last commit: all that a user would get."""
    clone = scratch() / "skillsure"
    run("git", "clone", "--quiet", TOP, clone, cwd=TOP)
    return clone


def commit() -> str:
    return run("git", "rev-parse", "HEAD", cwd=source()).stdout.strip()


def cargo_install(*origin: str | Path) -> Path:
    root = scratch()
    run("cargo", "install", "--locked", "--root", root, *origin, cwd=root)
    return root / "bin/skillsure"


@functools.cache
def binary() -> Path:
    """The binary for tests that are not about installing it."""
    if given := os.environ.get("SKILLSURE_BINARY"):
        return Path(given).resolve()
    return cargo_install("--path", source())
