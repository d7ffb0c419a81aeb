"""Collections of any size, made by repeating and varying the records of tib-en.

Run: python -m tests.benchmarks.varied records|books COUNT OUT.jsonl [--first N]
"""

import argparse
import random
from pathlib import Path

import msgspec

from taxonomist.core.paths import join_path, split_path
from tests.benchmarks.corpora import Corpus

LABELLED = 10
"""One in so many has classes."""
_EXCERPT_WORDS = 16
_BOOK_CHARACTERS = 500_000


def records(source, numbers, chance):
    """A title that lacks one word, and a short excerpt from anywhere in the abstract."""
    split = [(each["title"].split(), each["text"].split(), _classes(each, 2)) for each in source]
    for number in numbers:
        title, text, classes = split[number % len(split)]
        gap, start = chance.randrange(len(title) + 1), chance.randrange(max(1, len(text) - _EXCERPT_WORDS))
        yield {
            "id": f"r{number}",
            "title": " ".join(title[:gap] + title[gap + 1 :]),
            "text": " ".join([*text[start : start + _EXCERPT_WORDS], f"Report {number}."]),
            "metadata": {"year": chance.randrange(1950, 2025)},
            "classes": classes if number % LABELLED == 0 else [],
        }


def books(source, numbers, chance):
    """Abstracts from one top class, a paragraph each, to about 75,000 words."""
    shelves = {}
    for each in source:
        shelves.setdefault(_classes(each, 1)[0], []).append(each)
    for number in numbers:
        path = _classes(chance.choice(source), 1)[0]
        paragraphs, length = [], 0
        while length < _BOOK_CHARACTERS:
            paragraphs.append(chance.choice(shelves[path])["text"])
            length += len(paragraphs[-1])
        yield {
            "id": f"b{number}",
            "title": chance.choice(shelves[path])["title"],
            "text": "\n\n".join(paragraphs),
            "classes": [path] if number % LABELLED == 0 else [],
        }


def _classes(record, depth):
    return sorted({join_path(split_path(path)[:depth]) for path in record["classes"]})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["records", "books"])
    parser.add_argument("count", type=int)
    parser.add_argument("out", type=Path)
    parser.add_argument("--first", type=int, default=0)
    options = parser.parse_args()
    make = records if options.kind == "records" else books
    wanted = range(options.first, options.first + options.count)
    with options.out.open("wb") as file:
        for made in make(Corpus("tib-en").train, wanted, random.Random(options.first)):
            file.write(msgspec.json.encode(made) + b"\n")
