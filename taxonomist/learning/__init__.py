"""A classifier for each class, the walk over the tree, and cut-offs."""
