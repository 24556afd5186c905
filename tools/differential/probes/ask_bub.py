"""Prints Bub's verdict on each tree named on standard input. Runs in Bub's own environment."""

import importlib
import json
import os
import sys
import warnings
from pathlib import Path
from unittest import mock


def judge(tree: Path) -> dict[str, object]:
    skills = importlib.import_module("bub.skills")
    os.environ["HOME"] = str(tree / "home")
    # The real builtin root is inside the installed package, where a case cannot put files.
    with mock.patch.object(skills, "_builtin_skills_root", lambda: [tree / "project/src/skills"]):
        try:
            found = skills.discover_skills(tree / "project")
        except Exception as error:
            return {"aborts": type(error).__name__}
    return {
        "loaded": [
            {"name": skill.name, "description": skill.description, "path": str(skill.location)}
            for skill in found
        ]
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    json.dump([judge(Path(tree)) for tree in json.load(sys.stdin)], sys.stdout)
