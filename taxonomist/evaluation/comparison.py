"""Tells whether one set-up really beats another, and reads a learning curve."""

from dataclasses import dataclass
from statistics import fmean, stdev

from taxonomist.core.methods import Method

_LEAST_GAIN = 0.005
_NEARLY_PERFECT = 0.95
_POOR_FIT = 0.85
_SMALL_GAP = 0.1


@dataclass(frozen=True, slots=True)
class Score:
    """An F1 over all the held-out documents, and fold by fold. None where there is too little to tell."""

    pooled: float | None
    by_fold: tuple[float | None, ...]

    @property
    def spread(self) -> float | None:
        """The standard deviation over the folds."""
        known = [each for each in self.by_fold if each is not None]
        return stdev(known) if known[1:] else None


@dataclass(frozen=True, slots=True)
class Result:
    method: Method
    micro: Score
    macro: Score
    seconds: float


@dataclass(frozen=True, slots=True)
class CurvePoint:
    """Micro F1 after learning from some of the decided documents."""

    documents: int
    training: float
    held_out: float


def exceeds_noise(better: Score, other: Score) -> bool:
    """A paired t-test over the folds at 95%, widened because their training sets overlap."""
    from scipy.special import stdtrit

    pairs = zip(better.by_fold, other.by_fold, strict=True)
    gains = [one - another for one, another in pairs if one is not None and another is not None]
    if len(gains) < 2:
        return False
    error = stdev(gains) * (1 / len(gains) + 1 / (len(gains) - 1)) ** 0.5
    return bool(fmean(gains) > max(_LEAST_GAIN, stdtrit(len(gains) - 1, 0.975) * error))


def recommend(current: Result, results: list[Result]) -> tuple[Result | None, str]:
    """The best of the set-ups that clearly beat the current one, and the verdict in words."""
    if current.micro.pooled is None:
        return (
            None,
            "There are too few decisions to compare by. Give at least two classes some more examples.",
        )
    base = current.micro.pooled
    ahead = sorted(
        (each for each in results if (each.micro.pooled or 0) > base),
        key=lambda each: -(each.micro.pooled or 0),
    )
    if not ahead:
        return None, f"Keep “{current.method}”: nothing else scored higher."
    clear = next((each for each in ahead if exceeds_noise(each.micro, current.micro)), None)
    lead = _points(((clear or ahead[0]).micro.pooled or 0) - base)
    if clear:
        return clear, f"Switch to “{clear.method}”: it is {lead} ahead, which is more than the noise."
    return None, f"Keep “{current.method}”: “{ahead[0].method}” is {lead} ahead, which is within the noise."


def diagnose(curve: list[CurvePoint], score: Score) -> str:
    """What a learning curve says. `score` belongs to its last point."""
    if len(curve) < 2:
        return "More examples are needed before their effect can be measured."
    before, last = curve[-2:]
    gain, noise = last.held_out - before.held_out, (score.spread or 0) / len(score.by_fold) ** 0.5
    if last.held_out >= _NEARLY_PERFECT:
        return "It is nearly always right already, so more examples can add little."
    if last.training < _POOR_FIT and last.training - last.held_out < _SMALL_GAP:
        return (
            f"The model is too simple: it scores only {last.training:.0%} even on its own examples. "
            "Try another classifier or more terms before adding examples."
        )
    if gain > max(noise, _LEAST_GAIN):
        return f"More examples would help: doubling them last gained {_points(gain)}."
    return (
        "More examples of the same kind would add little: doubling them last gained no more than the noise. "
        "Look for classes that overlap, and for wrong decisions."
    )


def _points(difference: float) -> str:
    return f"{100 * difference:.1f} points of F1"
