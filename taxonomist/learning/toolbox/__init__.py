"""The classifiers that can stand in for the standard one, and the harness that fits them fold by fold."""
