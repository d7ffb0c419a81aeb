"""Where computed results are kept. All of it is safe to delete."""

import os
from pathlib import Path

import platformdirs
import xxhash

from taxonomist.store.store import Store


def shared_cache() -> Path:
    return Path(
        os.environ.get("TAXONOMIST_CACHE") or platformdirs.user_cache_dir("taxonomist", appauthor=False)
    )


def own_cache(store: Store) -> Path:
    # Hashed, since a project from someone else could name any folder.
    return shared_cache() / "projects" / xxhash.xxh3_64_hexdigest(str(store.uid).encode())
