"""The values of the lower layers that a project returns, for the front ends to name."""

from taxonomist.evaluation.figures import ClassFigures, Measures, Summary
from taxonomist.evaluation.table import Table

__all__ = ["ClassFigures", "Measures", "Summary", "Table"]
