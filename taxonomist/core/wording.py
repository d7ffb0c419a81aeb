"""Small helpers for messages."""


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def percent(fraction: float | None) -> str:
    """For measures only. A score is no probability."""
    return "–" if fraction is None else f"{fraction:.0%}"


def quoted(name: str, limit: int = 60) -> str:
    """A user's text inside a one-line message."""
    line = " ".join(name.split())
    return f"“{line if len(line) <= limit else line[: limit - 1] + '…'}”"
