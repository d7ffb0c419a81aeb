"""The choices of how a project learns: the kind of classifier, and the terms that it may use."""

from dataclasses import dataclass
from typing import Literal

from taxonomist.core.errors import RefusedError
from taxonomist.core.wording import quoted

LEARNERS = {
    "standard": "Standard",
    "linear-svm": "Linear SVM",
    "polynomial-svm": "Polynomial SVM",
    "rbf-svm": "RBF SVM",
    "neighbours": "k nearest neighbours",
    "tree": "Decision tree",
    "bayes": "Naive Bayes",
    "bayes-em": "Naive Bayes with EM",
    "logistic": "Logistic regression",
    "names": "Class names alone",
}
MEASURES = {
    "frequency": "Document frequency",
    "tf-idf": "Tf-idf weight",
    "pmi-average": "Mutual information, average",
    "pmi-maximum": "Mutual information, maximum",
    "gain": "Information gain",
    "chi-square": "Chi-square",
}
PARAMETERS = {
    "linear-svm": ("cost", "abstain"),
    "polynomial-svm": ("cost", "degree", "abstain"),
    "rbf-svm": ("cost", "gamma", "abstain"),
    "neighbours": ("neighbours",),
    "tree": ("pruning",),
    "logistic": ("cost",),
}
"""The fields of `Method` that each learner heeds."""
LIMITS = {
    "cost": (0.001, 1_000_000),
    "degree": (2, 5),
    "gamma": (0.001, 100),
    "neighbours": (0, 200),
    "pruning": (0, 10_000),
}
MAX_ZONE_WEIGHT = 10
KERNEL_DOCUMENTS = 6000
"""A kernel compares every document with every other, so it learns from a sample of this size."""
_USUAL_COSTS = {"logistic": 30.0, "rbf-svm": 10.0}

StopWords = Literal["damp", "drop", "keep"]
STOP_WORD_CHOICES: dict[StopWords, str] = {
    "damp": "Count for less",
    "drop": "Leave out",
    "keep": "Count in full",
}


@dataclass(frozen=True, slots=True)
class Selection:
    """Keeps the best `count` terms by a measure, or those that reach `threshold`, or those that do both."""

    measure: str
    count: int | None = None
    threshold: float | None = None

    def __str__(self) -> str:
        best = f"best {self.count:,} " if self.count else ""
        least = "" if self.threshold is None else f" from {self.threshold:g}"
        return f"{best}terms by {MEASURES[self.measure].lower()}{least}"


@dataclass(frozen=True, slots=True)
class Method:
    """A set-up for learning a class. `docs/classifiers.md` explains each field."""

    learner: str = "standard"
    cost: float | None = None
    """None: what suits the learner."""
    abstain: bool = False
    degree: int = 2
    gamma: float = 1.0
    neighbours: int = 0
    """0: chosen by cross-validation."""
    pruning: float = 6.0
    """The bits of information that a question must gain to stay in the tree."""
    selection: Selection | None = None

    @property
    def c(self) -> float:
        return _USUAL_COSTS.get(self.learner, 1.0) if self.cost is None else self.cost

    def essential(self) -> "Method":
        """Without what its learner does not heed, so that equal set-ups compare equal."""
        heeded = {name: getattr(self, name) for name in PARAMETERS.get(self.learner, ())}
        if self.c == Method(self.learner).c:
            heeded.pop("cost", None)
        return Method(self.learner, selection=None if self.learner == "names" else self.selection, **heeded)

    def __str__(self) -> str:
        usual, own = Method(), self.essential()
        details = [
            "abstaining" if name == "abstain" else f"{_SYMBOLS.get(name, name)} = {getattr(self, name):g}"
            for name in PARAMETERS.get(self.learner, ())
            if getattr(own, name) != getattr(usual, name)
        ]
        return ", ".join([LEARNERS[self.learner], *details, *([str(own.selection)] if own.selection else [])])

    def check(self) -> None:
        _check_choice("classifier", self.learner, LEARNERS)
        for name, (low, high) in LIMITS.items():
            if not low <= getattr(self, "c" if name == "cost" else name) <= high:
                raise RefusedError(f"The value of “{name}” must be from {low:,} to {high:,}.")
        if chosen := self.selection:
            _check_choice("selection measure", chosen.measure, MEASURES)
            if chosen.count is None and chosen.threshold is None:
                raise RefusedError("Selecting terms needs a number to keep, or a threshold.")
            if (chosen.count is not None and chosen.count < 1) or not abs(chosen.threshold or 0) < 1e12:
                raise RefusedError("Keep at least one term, and give the threshold as an ordinary number.")


_SYMBOLS = {"cost": "C", "neighbours": "k"}


@dataclass(frozen=True, slots=True)
class TermOptions:
    """How texts become terms. A zone's weight is how many times each word in it counts."""

    stemming: bool = True
    fold_case: bool = True
    pairs: bool = True
    stop_words: StopWords = "damp"
    own_stop_words: tuple[str, ...] = ()
    """Always left out."""
    title: int = 2
    first_sentences: int = 1
    """The first sentence of each paragraph."""
    title_sentences: int = 1
    """Sentences that contain a word of the title."""
    fields: tuple[tuple[str, int], ...] = ()
    """Metadata fields to read, each with its weight."""

    def check(self) -> None:
        _check_choice("treatment of stop words", self.stop_words, STOP_WORD_CHOICES)
        weights = [self.title, self.first_sentences, self.title_sentences, *(each[1] for each in self.fields)]
        if not all(isinstance(each, int) and 1 <= each <= MAX_ZONE_WEIGHT for each in weights):
            raise RefusedError(f"A zone's weight must be a whole number from 1 to {MAX_ZONE_WEIGHT}.")


def _check_choice(what: str, given: str, choices: dict[str, str] | dict[StopWords, str]) -> None:
    if given not in choices:
        raise RefusedError(f"There is no {what} {quoted(given)}. Choose from: {', '.join(choices)}.")
