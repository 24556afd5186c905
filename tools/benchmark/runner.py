"""What all sections share: the project, and timings that several rows compare against."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from differential.errors import ToolError

from .table import Baseline
from .timing import Timing, hyperfine

QUICK = ("--warmup", "3")
SLOW = ("--warmup", "1", "--runs", "3")
CHECK = ("check", "--format", "concise")


@dataclass
class Runner:
    binary: str
    project: Path
    skills: list[Path]
    skill: Path
    missing: set[str] = field(default_factory=set)
    _timings: dict[tuple[Path, tuple[str, ...]], Timing] = field(default_factory=dict)

    def skillsure(
        self, *arguments: str, cwd: Path | None = None, options: Sequence[str] = QUICK
    ) -> Timing:
        timing = self._time((self.binary, *arguments), cwd, options)
        # A run that stops at once must not pass for a fast one.
        if not timing.statuses <= ({0, 1} if arguments[0] == "check" else {0}):
            raise ToolError(f"skillsure {' '.join(arguments)} exits with {set(timing.statuses)}")
        return timing

    def other(
        self, label: str, *command: str, cwd: Path | None = None, options: Sequence[str] = QUICK
    ) -> Baseline:
        if not shutil.which(command[0]):
            self.missing.add(command[0])
            return Baseline(label, None)
        return Baseline(label, self._time(command, cwd, options))

    def default_check(self) -> Baseline:
        return Baseline("the default check", self.skillsure(*CHECK))

    def skilo(self, path: Path) -> Baseline:
        return self.other("`skilo lint`", "skilo", "lint", str(path))

    def _time(self, command: tuple[str, ...], cwd: Path | None, options: Sequence[str]) -> Timing:
        key = cwd or self.project, command
        if key not in self._timings:
            self._timings[key] = hyperfine(command, key[0], options)
        return self._timings[key]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        yield Path(folder).resolve()
