"""The review desk: figures, cut-offs, spot checks and explanations."""
