"""The document in view, a section at a time."""
