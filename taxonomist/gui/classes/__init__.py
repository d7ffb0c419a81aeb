"""The tree of classes, and the pane around it."""
