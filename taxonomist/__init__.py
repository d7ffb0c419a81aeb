"""Sort a collection into your own classes, from a handful of examples. Start with `Project`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from taxonomist.api import *  # noqa: F403

    __version__: str
else:
    # The public names load on first use, so that the command line starts at once.
    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("taxonomist")
        if name == "__all__" or not (name.startswith("_") or find_spec(f"taxonomist.{name}")):
            return getattr(import_module("taxonomist.api"), name)
        raise AttributeError(f"module 'taxonomist' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
