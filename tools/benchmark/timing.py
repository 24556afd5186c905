"""Measures one command: its time by hyperfine, and its memory."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Timing:
    seconds: float
    deviation: float | None = None
    statuses: frozenset[int | None] = frozenset()


def hyperfine(command: Sequence[str], cwd: Path, options: Sequence[str]) -> Timing:
    with tempfile.NamedTemporaryFile() as export:
        flags = ["-N", "--ignore-failure", "--style", "none", "--export-json", export.name]
        subprocess.run(
            ["hyperfine", *flags, *options, "--", shlex.join(command)],
            cwd=cwd,
            capture_output=True,
            text=True,
            check=True,
        )
        [result] = json.loads(Path(export.name).read_text())["results"]
    return Timing(result["mean"], result["stddev"], frozenset(result["exit_codes"]))


def peak_megabytes(command: Sequence[str], cwd: Path) -> float:
    """An upper bound: a child's peak starts at the size of the process that forked it."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=cwd, stdout=quiet, stderr=quiet) as process:
        _, _, usage = os.wait4(process.pid, 0)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
