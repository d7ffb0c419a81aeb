"""Where the user's own files are kept, apart from projects."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """For backups, consent to language models, and the log."""
    return Path(
        os.environ.get("TAXONOMIST_DATA") or platformdirs.user_data_dir("taxonomist", appauthor=False)
    )
