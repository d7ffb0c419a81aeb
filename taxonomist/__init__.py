"""Sort a collection into your own classes, from a handful of examples. Start with `Project`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from taxonomist.api import *  # noqa: F403
else:
    # The public names load on first use, so that the command line starts at once.
    def __getattr__(name: str) -> object:
        if name[0].isupper() or name == "__all__":
            return getattr(import_module("taxonomist.api"), name)
        raise AttributeError(f"module 'taxonomist' has no attribute {name!r}")
