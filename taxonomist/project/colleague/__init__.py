"""Taking in the work of a colleague's copy of the project."""
