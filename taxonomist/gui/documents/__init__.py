"""The list of documents, and the pane around it."""
