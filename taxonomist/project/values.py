"""The values of the lower layers that a project returns, for the front ends to name."""

from taxonomist.evaluation.comparison import CurvePoint, Result, Score
from taxonomist.evaluation.confusion import Confusion, MixUp
from taxonomist.evaluation.curve import BINS, Curve, Goal
from taxonomist.evaluation.figures import ENOUGH_EXAMPLES, ClassFigures, Measures, Summary
from taxonomist.evaluation.folds import CrossValidation, FoldMeans
from taxonomist.evaluation.projection import Projection
from taxonomist.evaluation.spot_check import Advice, Findings
from taxonomist.evaluation.table import Cell, Estimate, Estimates, Table

__all__ = [
    "BINS",
    "ENOUGH_EXAMPLES",
    "Advice",
    "Cell",
    "ClassFigures",
    "Confusion",
    "CrossValidation",
    "Curve",
    "CurvePoint",
    "Estimate",
    "Estimates",
    "Findings",
    "FoldMeans",
    "Goal",
    "Measures",
    "MixUp",
    "Projection",
    "Result",
    "Score",
    "Summary",
    "Table",
]
