"""Small helpers for messages."""


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def quoted(name: str, limit: int = 60) -> str:
    """A user's text inside a one-line message."""
    line = " ".join(name.split())
    return f"“{line if len(line) <= limit else line[: limit - 1] + '…'}”"
