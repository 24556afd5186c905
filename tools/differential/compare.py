"""Finds the samples on which skillsure and a real loader disagree."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .menu import without_menu_effects
from .sample import Sample
from .survey import survey
from .verdict import Judge, Verdict, difference


@dataclass(frozen=True)
class Disagreement:
    sample: Sample
    kind: str
    real: Verdict
    predicted: Verdict


@dataclass(frozen=True)
class Comparison:
    runtime: str
    loader: Judge
    predictor: Judge
    scratch: Path

    def disagreements(self, samples: Iterable[Sample]) -> dict[Sample, Disagreement]:
        cases = {sample: sample.case(self.runtime) for sample in samples}
        unique = {case.name: case for case in cases.values()}.values()
        # Predictions are cheap, and show which cases must not share a tree in the loader.
        predictions = survey(self.predictor, self.runtime, unique, self.scratch)
        verdicts = survey(self.loader, self.runtime, unique, self.scratch, predictions)
        found = {}
        for sample, case in cases.items():
            real, predicted = verdicts[case.name], predictions[case.name]
            if self.runtime == "claude-code":
                real, predicted = without_menu_effects(real), without_menu_effects(predicted)
            if kind := difference(real, predicted):
                found[sample] = Disagreement(sample, kind, real, predicted)
        return found
