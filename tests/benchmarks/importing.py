"""Times imports through the command line: SKOS, MARC beside pymarc, and memory as a record file grows.

Run: python -m tests.benchmarks.importing [skos] [marc] [memory]
"""

import random
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from pymarc import Field, Indicators, Record, Subfield

from taxonomist.core.classes import ROOT, Class, Description, Link, Name, Note
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.taxonomies import write_taxonomy
from taxonomist.formats.taxonomies.rdf import OWN_SCHEME
from tests.benchmarks.corpora import Corpus
from tests.benchmarks.kept import Kept, elsewhere
from tests.benchmarks.timing import print_table, timed_python

CONCEPTS = 30_000
RECORDS = 100_000
_SYNTAXES = ("ttl", "nt", "rdf", "jsonld")
_PYMARC = "import pymarc, sys\nfor record in pymarc.MARCReader(open(sys.argv[1], 'rb')): assert record"


def thesaurus():
    """Three languages, another name, a notation and a mapping each; a third have a note."""
    chance = random.Random(0)
    for number in range(1, CONCEPTS + 1):
        about = Description(
            names=tuple(Name(f"käsite {tag} {chance.getrandbits(32):x}", tag) for tag in ("en", "fi", "sv")),
            other_names=(Name(f"synonym {number}", "en"),),
            notes=(Note(f"What concept {number} is used for.", "en"),) if number % 3 == 0 else (),
            notation=str(number),
            uri=f"https://example.org/concepts/{number}",
            links=(Link("closeMatch", f"https://example.org/other/{number}"),),
        )
        parent = chance.randrange(1, number) if number > 20 else ROOT
        yield Class(number, f"uid{number}", parent, number, about)


def write_thesauri(folder):
    taxonomy = Taxonomy(thesaurus())
    for syntax in _SYNTAXES:
        file = folder / f"thesaurus.{syntax}"
        write_taxonomy(taxonomy, file)
        # As someone else's file, whose languages must be put in order.
        file.write_bytes(file.read_bytes().replace(OWN_SCHEME.encode(), b"https://example.org/"))


def marc_record(source):
    """The 20 or so fields of a fully catalogued book, with a summary. It has no control number yet."""
    chance = random.Random(source["id"])
    name, year = " ".join(source["text"].split()[1:3]).title(), str(chance.randrange(1950, 2025))
    fields = [
        ("010", {"a": f"{chance.getrandbits(30):010}"}),
        ("020", {"a": f"978{chance.getrandbits(32):010}", "q": "hardback"}),
        ("035", {"a": f"(XX){source['id']}"}),
        ("040", {"a": "XX", "b": "eng", "e": "rda", "c": "XX"}),
        ("050", {"a": f"QA{chance.randrange(999)}", "b": f".A1 {year}"}),
        ("082", {"a": f"{chance.uniform(100, 999):.2f}", "2": "23"}),
        ("100", {"a": name, "e": "author."}),
        ("245", {"a": source["title"][:900], "c": name}),
        ("264", {"a": "London :", "b": "Example Press,", "c": year}),
        ("300", {"a": "320 pages :", "b": "illustrations ;", "c": "24 cm"}),
        ("336", {"a": "text", "b": "txt", "2": "rdacontent"}),
        ("337", {"a": "unmediated", "b": "n", "2": "rdamedia"}),
        ("338", {"a": "volume", "b": "nc", "2": "rdacarrier"}),
        ("504", {"a": "Includes bibliographical references and index."}),
        ("520", {"a": source["text"][:400]}),
        *(("650", {"a": path.rpartition(" > ")[2]}) for path in source["classes"]),
    ]
    record = Record(force_utf8=True, leader="00000nam a2200000 i 4500")
    record.add_field(Field("001", data="#" * 9), Field("008", data=f"200101s{year}".ljust(35) + "eng d"))
    for tag, values in fields:
        record.add_field(Field(tag, Indicators(" ", " "), [Subfield(*each) for each in values.items()]))
    return record.as_marc()


def write_catalogue(path, count):
    records = [marc_record(each) for each in Corpus("tib-en").test]
    with path.open("wb") as file:
        for number, raw in enumerate(islice(cycle(records), count)):
            file.write(raw.replace(b"#" * 9, b"%09d" % number, 1))


def into_new_project(folder, command, file):
    return Kept(folder, "project").afresh().run(command, file)


def skos(folder):
    elsewhere(write_thesauri, folder)
    files = (folder / f"thesaurus.{syntax}" for syntax in _SYNTAXES)
    print_table(
        [f"{CONCEPTS:,} concepts", "import-taxonomy"],
        ([_sized(file), into_new_project(folder, "import-taxonomy", file)] for file in files),
    )


def marc(folder):
    file = folder / "catalogue.mrc"
    elsewhere(write_catalogue, file, RECORDS)
    own, peer = into_new_project(folder, "import", file), timed_python("-c", _PYMARC, file)
    print_table(
        [f"{RECORDS:,} records", "import", "pymarc, reading only", "Ratio"],
        [[_sized(file), own, peer, f"{own.seconds / peer.seconds:.2f}"]],
    )


def memory(folder):
    def row(count):
        file = folder / "growing.mrc"
        elsewhere(write_catalogue, file, count)
        return f"{count:,}", _sized(file), into_new_project(folder, "import", file)

    print_table(["Records", "File", "import"], map(row, (RECORDS // 4, RECORDS, 4 * RECORDS)))


def _sized(file):
    return f"{file.suffix}, {file.stat().st_size / 1e6:,.0f} MB"


if __name__ == "__main__":
    parts = {"skos": skos, "marc": marc, "memory": memory}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as temporary:
            parts[name](Path(temporary))
