"""The pages of the manual, and their examples."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SERVER = "http://127.0.0.1:5000/v1/"

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks(page):
    """Pairs of a language and code."""
    return _BLOCK.findall(page.read_text("utf-8"))


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))
