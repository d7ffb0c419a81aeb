"""How much a file may hold. `docs/limits.md` states these, and `tests/stress/limits.py` tries them."""

MEGABYTE = 1024 * 1024

RECORD_FILE_BYTES = 64 * 1024 * MEGABYTE
"""A file of records, which is read as a stream."""
WHOLE_FILE_BYTES = 1024 * MEGABYTE
"""A file that must be held in memory, such as a PDF or a workbook, and the parts packed inside it."""
RECORD_CHARACTERS = 64 * MEGABYTE
"""One record, line or cell, and the text of one document."""
UNPACKED_RATIO = 200
UNPACKED_ALLOWANCE = 256 * MEGABYTE
ARCHIVE_MEMBERS = 1_000_000
ARCHIVE_DEPTH = 3
NESTING = 64
"""Lists and objects inside one another in a record."""
REREAD_LINES = 5_000_000
"""The lines of a table that quotation marks which are never closed may swallow, in all."""
READER_SECONDS = 120
READER_MEMORY_BYTES = 4096 * MEGABYTE


def unpacked_limit(packed_bytes: int) -> int:
    return min(RECORD_FILE_BYTES, max(UNPACKED_ALLOWANCE, UNPACKED_RATIO * packed_bytes))


def over_limit(what: str, limit: int) -> str:
    return f"{what} is over the limit of {limit // MEGABYTE:,} MB"
