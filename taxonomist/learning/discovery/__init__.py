"""Finding groups in a heap of documents, and naming them."""
