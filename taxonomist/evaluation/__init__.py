"""Contingency tables, and the measures that follow from them."""
