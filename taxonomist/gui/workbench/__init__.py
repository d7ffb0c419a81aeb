"""Growing, reshaping and looking over the taxonomy."""
