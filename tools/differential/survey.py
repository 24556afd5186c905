"""Gets each case's own verdict while putting many cases in a tree, since trees are slow to ask."""

import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from .cases import Case, Link, write_tree
from .errors import ToolError
from .runtimes import ROOTS
from .verdict import Judge, Skill, Verdict

# Where cases keep what their links point to.
STORE = "project/store"
SPLIT_WAYS = 8
_DECLARED_NAME = re.compile(r"^name:[ \t\"']*([^\r\n\"']*)", re.MULTILINE)


def survey(
    judge: Judge,
    runtime: str,
    cases: Iterable[Case],
    scratch: Path,
    expected: Mapping[str, Verdict] | None = None,
) -> dict[str, Verdict]:
    """Verdicts by case name. `expected` warns of cases that would disturb their neighbours."""
    verdicts: dict[str, Verdict] = {}
    batches = _pack(runtime, cases, expected or {})
    while batches:
        retry: list[list[Case]] = []
        for batch, verdict in zip(batches, _ask(judge, runtime, batches, scratch), strict=True):
            if len(batch) == 1:
                verdicts[batch[0].name] = verdict
            elif verdict.aborts or verdict.failure:
                retry += [batch[start::SPLIT_WAYS] for start in range(min(SPLIT_WAYS, len(batch)))]
            else:
                shares = _share_out(runtime, batch, verdict)
                verdicts |= shares
                retry += [[case] for case in batch if shares[case.name].hidden]
        batches = retry
    return verdicts


def _ask(judge: Judge, runtime: str, batches: list[list[Case]], scratch: Path) -> list[Verdict]:
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        trees = [Path(folder, str(number)) for number in range(len(batches))]
        for tree, batch in zip(trees, batches, strict=True):
            write_tree(tree, runtime, batch)
        return judge(trees)


def _pack(runtime: str, cases: Iterable[Case], expected: Mapping[str, Verdict]) -> list[list[Case]]:
    """Batches in which no two cases share a folder or a name."""
    # One skill can abort a whole tree in these two, and their trees cost little.
    size = SPLIT_WAYS if runtime in ("bub", "bread") else 400
    closed: list[list[Case]] = []
    filling: list[tuple[set[str], list[Case]]] = []
    for case in cases:
        hint = expected.get(case.name, Verdict())
        if hint.aborts:
            closed.append([case])
            continue
        names = [*_entries(runtime, case), *_declared(runtime, case)]
        claims = {name.strip().lower() for name in names} - {""}
        claims |= {skill["name"].lower() for skill in hint.loaded}
        index = next((i for i, (taken, _) in enumerate(filling) if not taken & claims), None)
        if index is None:
            index = len(filling)
            filling.append((set(), []))
        taken, batch = filling[index]
        taken |= claims
        batch.append(case)
        if len(batch) == size:
            closed.append(filling.pop(index)[1])
    return closed + [batch for _, batch in filling]


def _declared(runtime: str, case: Case) -> Iterable[str]:
    for content in case.files_for(runtime).values():
        if not isinstance(content, Link):
            text = content if isinstance(content, str) else content.decode(errors="replace")
            yield from _DECLARED_NAME.findall(text)[:1]


def _share_out(runtime: str, batch: Sequence[Case], verdict: Verdict) -> dict[str, Verdict]:
    shares = {case.name: Verdict() for case in batch}
    owners = {entry: shares[case.name] for case in batch for entry in _entries(runtime, case)}
    owners |= shares

    def owner(skill: Skill) -> Verdict:
        # Where Claude Code gives no path, the name or an alias is the folder's or the case's.
        for key in (_entry(runtime, skill["path"] or ""), *skill.get("aliases", ()), skill["name"]):
            if key in owners:
                return owners[key]
        raise ToolError(f"{runtime}: cannot tell which case this skill comes from: {skill}")

    for skill in verdict.loaded:
        owner(skill).loaded.append(skill)
    for skill in verdict.hidden:
        owner(skill).hidden.append(skill)
    return shares


def _entries(runtime: str, case: Case) -> set[str]:
    return {_entry(runtime, path) for path in case.files_for(runtime)}


def _entry(runtime: str, path: str) -> str:
    """The entry of the root, or of the store, that holds a path."""
    for top in (ROOTS[runtime], STORE):
        if f"{top}/" in path:
            return path.split(f"{top}/", 1)[1].split("/")[0]
    return ""
