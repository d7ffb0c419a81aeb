"""Small files for the tests, and what reading them gives."""

from taxonomist.core.records import Problem, Record
from taxonomist.formats.reading import read_documents


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(*paths, columns=None):
    """The records, and the problems."""
    found = list(read_documents(paths, columns))
    return [x for x in found if isinstance(x, Record)], [x for x in found if isinstance(x, Problem)]


def records_of(path, content, columns=None):
    records, problems = read(write(path, content), columns=columns)
    assert problems == []
    return records


def titles(records):
    return [record.title for record in records]


def paths(record):
    return [decision.path for decision in record.decisions]


def labels(record):
    return [subject.label for subject in record.subjects]
