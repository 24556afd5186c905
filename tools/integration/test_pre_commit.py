"""The hooks, installed by pre-commit from a git URL and run by real commits."""

import unittest
from typing import ClassVar

from .support import FAULTY, GOOD, GUIDE, SKILL, commit, project, run, scratch, source, write

CONFIG = """\
repos:
  - repo: {url}
    rev: {rev}
    hooks:
      - id: {hook}
"""


class PreCommit(unittest.TestCase):
    env: ClassVar[dict[str, str]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.env = {"PRE_COMMIT_HOME": str(scratch())}

    def start(self, hook: str) -> None:
        """Installs the hook in a clean project, whose first commit must pass."""
        self.top = project(GOOD)
        config = CONFIG.format(url=source().as_uri(), rev=commit(), hook=hook)
        write(self.top, {".pre-commit-config.yaml": config})
        run("pre-commit", "install", cwd=self.top, env=self.env)
        self.assertIn("Passed", self.commit_all(status=0))

    def commit_all(self, status: int) -> str:
        run("git", "add", "--all", cwd=self.top)
        return run("git", "commit", "-m", "Edit", cwd=self.top, env=self.env, status=status).stdout

    def test_a_fault_stops_the_commit_until_it_is_mended(self) -> None:
        self.start("skillsure")
        write(self.top, {SKILL: FAULTY})
        self.assertIn("metadata-type", self.commit_all(status=1))
        self.assertEqual((self.top / SKILL).read_text(), FAULTY)
        write(self.top, {SKILL: GOOD.replace("1.0", "1.1")})
        self.commit_all(status=0)

    def test_a_commit_that_only_deletes_a_reference_is_stopped(self) -> None:
        self.start("skillsure")
        (self.top / GUIDE).unlink()
        self.assertIn("link-broken", self.commit_all(status=1))

    def test_a_commit_that_only_renames_a_script_is_stopped(self) -> None:
        self.start("skillsure")
        script = self.top / SKILL.replace("SKILL.md", "scripts/total.sh")
        write(script.parent, {script.name: "echo 0\n"})
        write(self.top, {SKILL: GOOD + "\nAdd up with [the script](scripts/total.sh).\n"})
        self.commit_all(status=0)
        script.rename(script.with_name("sum.sh"))
        self.assertIn("link-broken", self.commit_all(status=1))

    def test_the_fix_hook_mends_the_file_and_the_next_commit_passes(self) -> None:
        self.start("skillsure-fix")
        write(self.top, {SKILL: FAULTY + "\nBe brief.\n"})
        self.assertIn("files were modified by this hook", self.commit_all(status=1))
        self.assertEqual((self.top / SKILL).read_text(), GOOD + "\nBe brief.\n")
        self.commit_all(status=0)

    def test_the_fix_hook_stops_what_it_cannot_mend(self) -> None:
        self.start("skillsure-fix")
        (self.top / GUIDE).unlink()
        self.assertIn("link-broken", self.commit_all(status=1))
