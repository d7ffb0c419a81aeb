"""Dialogs. None blocks: each opens, and calls back when it is accepted."""
