"""The languages whose words are understood, by ISO 639-1 code."""

import re

from taxonomist.core.errors import RefusedError
from taxonomist.core.wording import quoted

# Snowball's stemmers go by these codes too.
_SNOWBALL = """
en ar ca cs da de el eo es et eu fa fi fr ga hi hu hy id it lt ne nl no pl pt ro ru sr st sv ta tr yi
"""
STEMMED = tuple(_SNOWBALL.split())
LANGUAGES = (*STEMMED, "bg", "he", "ja", "ko", "sk", "sl", "uk", "vi", "zh")


def language_code(text: str) -> str:
    """Gives en for EN or en-GB. Empty stays empty."""
    found = re.fullmatch(r"(?:([a-z]{2})(?:[-_]\w+)*)?", text.strip().lower())
    if not found:
        raise RefusedError(f"{quoted(text)} is no language code. Give two letters, such as en, de or fi.")
    return {"nb": "no", "nn": "no"}.get(found[1], found[1] or "")
