"""Cuts disagreements down to small cases, all at once, since each call to a loader is slow."""

import itertools
import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .compare import Comparison, Disagreement
from .layouts import PLAIN
from .sample import Sample

ROUNDS = 4
PIECES_PER_LINE = 6
# A cut is a set of positions in the text to delete; this one stands for the layout.
Cut = frozenset[int]
_LAYOUT = -1
# Losing the skeleton, or emptying a value, makes a different fault, not a smaller one.
_EMPTY_VALUE = re.compile(r"description: *\r?\n")
_SKELETON = re.compile(r"---\r?$|name: \{name\}|description: ?")


def shrink(comparison: Comparison, findings: Sequence[Disagreement]) -> list[Disagreement]:
    """For each finding, a smaller one of the same kind; repeats are dropped."""
    done: list[Disagreement] = []
    for _ in range(ROUNDS):
        harmless = _surviving(comparison, findings, [_cuts(f.sample) for f in findings])
        # Cuts that work alone mostly work together, which saves a round for each.
        piles = [
            list(itertools.accumulate(sorted(cuts, key=len, reverse=True), operator.or_))
            for cuts in harmless
        ]
        together = _surviving(comparison, findings, piles)
        done += [finding for finding, cuts in zip(findings, together, strict=True) if not cuts]
        findings = [cuts[max(cuts, key=len)] for cuts in together if cuts]
    return list({(f.sample.text, f.sample.layout): f for f in (*done, *findings)}.values())


def _surviving(
    comparison: Comparison, findings: Sequence[Disagreement], cuts: Sequence[Iterable[Cut]]
) -> list[dict[Cut, Disagreement]]:
    """For each finding, those of its cuts after which the same kind of disagreement remains."""
    trials = [_trials(finding.sample, own) for finding, own in zip(findings, cuts, strict=True)]
    found = comparison.disagreements(sample for trial in trials for sample in trial.values())
    return [
        {cut: found[s] for cut, s in trial.items() if s in found and found[s].kind == finding.kind}
        for finding, trial in zip(findings, trials, strict=True)
    ]


def _trials(sample: Sample, cuts: Iterable[Cut]) -> dict[Cut, Sample]:
    empty = len(_EMPTY_VALUE.findall(sample.text))
    trials = {cut: _apply(sample, cut) for cut in cuts}
    return {cut: s for cut, s in trials.items() if len(_EMPTY_VALUE.findall(s.text)) <= empty}


def _apply(sample: Sample, cut: Cut) -> Sample:
    text = "".join(c for position, c in enumerate(sample.text) if position not in cut)
    return replace(sample, text=text, layout=PLAIN if _LAYOUT in cut else sample.layout)


def _cuts(sample: Sample) -> list[Cut]:
    cuts: list[Iterable[int]] = [[_LAYOUT] if sample.layout != PLAIN else []]
    cuts += [[m.start() for m in re.finditer(c, sample.text)] for c in ("\r", "\ufeff")]
    for line in re.finditer(r".*\n|.+", sample.text):
        skeleton = _SKELETON.match(line[0])
        if not skeleton:
            cuts.append(range(*line.span()))
        start = line.start() + (skeleton.end() if skeleton else 0)
        words = list(re.compile(r" *[^ \r\n]+ ?").finditer(sample.text, start, line.end()))
        step = len(words) // PIECES_PER_LINE + 1
        for first in range(0, len(words) if len(words) > 1 else 0, step):
            piece = words[first : first + step]
            cuts.append(range(piece[0].start(), piece[-1].end()))
    return list(dict.fromkeys(filter(None, map(frozenset, cuts))))
