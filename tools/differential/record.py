"""The `record` command: stores what the real loaders do with the cases in fixtures/."""

import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .cases import REPOSITORY, read_cases, write_tree
from .loaders import real_loader
from .sandbox import Sandbox
from .verdict import Verdict

VERDICTS = REPOSITORY / "fixtures/verdicts"
# Some loaders put megabytes of state in each tree's home.
TREES_AT_ONCE = 40


def record(sandbox: Sandbox, runtimes: Sequence[str], only_new: bool) -> int:
    for runtime in runtimes:
        file = VERDICTS / f"{runtime}.jsonl"
        old = file.read_text().splitlines() if file.exists() else []
        before = {json.loads(line)["case"]: line for line in old}
        cases = [case for case in read_cases() if case.applies_to(runtime)]
        asked = [case for case in cases if not (only_new and case.name in before)]
        judge = real_loader(sandbox, runtime)
        after = dict(before)
        for start in range(0, len(asked), TREES_AT_ONCE):
            with tempfile.TemporaryDirectory(dir=sandbox.scratch) as folder:
                trees = {Path(folder, c.name): c for c in asked[start : start + TREES_AT_ONCE]}
                for tree, case in trees.items():
                    write_tree(tree, runtime, [case])
                for case, verdict in zip(trees.values(), judge(list(trees)), strict=True):
                    after[case.name] = _line(case.name, verdict)
        file.parent.mkdir(exist_ok=True)
        file.write_text("".join(f"{after[case.name]}\n" for case in cases), newline="\n")
        changed = ", ".join(name for name, line in before.items() if after[name] != line)
        print(f"{runtime}: recorded {len(asked)} of {len(cases)}; changed: {changed or 'none'}")
    return 0


def _line(case: str, verdict: Verdict) -> str:
    fields = {"case": case, "aborts": verdict.aborts, "loaded": verdict.loaded}
    # JavaScript and Python allow half a surrogate pair in a string; Rust does not.
    text = re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(fields, ensure_ascii=False))
    return json.dumps(json.loads(text))
