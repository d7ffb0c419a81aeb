"""JSON Lines: everything about a document and its decisions, with metadata in its own types."""

from typing import BinaryIO

import msgspec

from taxonomist.formats.json_decisions import details_of
from taxonomist.formats.writing.export import Export


def write_json_lines(export: Export, stream: BinaryIO) -> None:
    path = export.taxonomy.path
    for each in export:
        document = each.document
        line: dict[str, object] = {
            "id": document.id,
            "title": document.title,
            "text": document.text,
            "metadata": document.metadata,
            "classes": list(map(path, each.confirmed)),
            "rejected": list(map(path, each.rejected)),
            "decisions": list(map(details_of, each.decisions)),
        }
        for key, suggestions in (("suggested", each.suggested), ("ranked", each.ranked)):
            if suggestions is not None:
                line[key] = [
                    {"class": path(one.class_id), "score": round(float(one.score), 6)}
                    | ({"rule": one.rule} if one.rule else {})
                    for one in suggestions
                ]
        stream.write(json_line(line))


def json_line(value: object) -> bytes:
    line = msgspec.json.encode(value) + b"\n"
    if line.isascii():
        return line
    # JSON allows these as they are, but many programs would end the line there.
    for character in "\x85\u2028\u2029":
        line = line.replace(character.encode(), b"\\u%04x" % ord(character))
    return line
