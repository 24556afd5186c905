"""Asks skillsure what it expects a runtime to load."""

import functools
import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .verdict import Judge, Verdict, quote

TIMEOUT_SECONDS = 30


def predictor(binary: Path, runtime: str) -> Judge:
    def judge(trees: Sequence[Path]) -> list[Verdict]:
        return list(map(functools.partial(_resolve, binary, runtime), trees))

    return judge


def _resolve(binary: Path, runtime: str, tree: Path) -> Verdict:
    flags = ["--target", runtime, "--home", "home", "--format", "json"]
    try:
        done = subprocess.run(
            [binary, "resolve", "project", *flags],
            cwd=tree,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
        if done.returncode:
            message = quote(done.stderr.decode(errors="replace").strip())
            return Verdict(failure=f"exit {done.returncode}, {message}")
        [target] = json.loads(done.stdout)["targets"]
        if target["aborts"]:
            return Verdict(aborts=target["aborts"])
        return Verdict(
            loaded=[s for s in target["skills"] if s["status"] == "active"],
            hidden=[s for s in target["skills"] if s["status"] in ("shadowed", "contested")],
        )
    except (ValueError, KeyError, subprocess.TimeoutExpired) as error:
        return Verdict(failure=repr(error))
