"""The results, as Markdown rows that are printed as soon as they are known."""

from dataclasses import dataclass

from .timing import Timing

HEADER = "| work | measured | against | ratio | target | met |\n" + "| --- " * 6 + "|"


@dataclass(frozen=True)
class Baseline:
    label: str
    # None where the program is not installed.
    timing: Timing | None


def row(work: str, measured: str, *rest: str) -> str:
    return "| " + " | ".join((work, measured, *rest, *[""] * (4 - len(rest)))) + " |"


def duration(timing: Timing) -> str:
    scale, unit = (1, "s") if timing.seconds >= 1 else (1000, "ms")
    digits = 2 if timing.seconds * scale < 10 else 1
    spread = f" ± {timing.deviation * scale:.{digits}f}" if timing.deviation else ""
    return f"{timing.seconds * scale:.{digits}f}{spread} {unit}"


def met(passed: bool) -> str:
    return "yes" if passed else "**no**"


def faster(work: str, timing: Timing, baseline: Baseline, at_least: float) -> str:
    target = f"at least {at_least:g}x"
    if not baseline.timing:
        return row(work, duration(timing), f"{baseline.label}: not installed", "", target)
    ratio = baseline.timing.seconds / timing.seconds
    against = f"{baseline.label}: {duration(baseline.timing)}"
    passed = met(ratio >= at_least)
    return row(work, duration(timing), against, f"{ratio:.2f}x as fast", target, passed)


def within(work: str, timing: Timing, baseline: Baseline, at_most: float | None = None) -> str:
    if not baseline.timing:
        return row(work, duration(timing), f"{baseline.label}: not installed")
    ratio = timing.seconds / baseline.timing.seconds
    against = f"{baseline.label}: {duration(baseline.timing)}"
    target = (f"at most {at_most:g}x", met(ratio <= at_most)) if at_most else ()
    return row(work, duration(timing), against, f"{ratio:.2f}x as long", *target)
