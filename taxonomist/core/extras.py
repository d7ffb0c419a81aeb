"""The parts of the program whose libraries are installed only on request."""

from importlib.util import find_spec
from typing import Literal

from taxonomist.core.errors import RefusedError

_EXTRAS = {"server": ("Serving", "aiohttp"), "cluster": ("Using a cluster", "distributed")}


def require_extra(extra: Literal["server", "cluster"]) -> None:
    what, module = _EXTRAS[extra]
    if find_spec(module) is None:
        raise RefusedError(
            f'{what} needs the extra “{extra}”. Install Taxonomist from its checkout as ".[{extra}]".'
        )
