"""Annif's REST API over one project."""
