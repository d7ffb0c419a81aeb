"""The window. `registry` lists everything that it is made of."""
