"""The taxonomy, documents and decisions, and the rules that bind them. No input or output."""
