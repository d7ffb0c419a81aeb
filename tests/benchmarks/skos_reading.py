"""Times reading a generated SKOS file of 30,000 concepts, in each syntax.

Run: python tests/benchmarks/skos_reading.py
"""

import random
import tempfile
import time
from pathlib import Path

from taxonomist.core.classes import ROOT, Class, Description, Link, Name, Note
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.taxonomies import read_taxonomy, write_taxonomy
from taxonomist.formats.taxonomies.rdf import OWN_SCHEME

CONCEPTS = 30_000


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


def main():
    taxonomy = Taxonomy(thesaurus())
    with tempfile.TemporaryDirectory() as folder:
        for extension in ("ttl", "nt", "rdf", "jsonld"):
            file = Path(folder, f"thesaurus.{extension}")
            write_taxonomy(taxonomy, file)
            # As someone else's file, whose languages must be put in order.
            file.write_bytes(file.read_bytes().replace(OWN_SCHEME.encode(), b"https://example.org/"))
            start, processor_start = time.perf_counter(), time.process_time()
            count = len(read_taxonomy(file).classes)
            seconds, processor = time.perf_counter() - start, time.process_time() - processor_start
            size = file.stat().st_size / 1e6
            print(
                f"{extension:7}{count:,} concepts, {size:.0f} MB: {seconds:.2f} s ({processor:.2f} s of CPU)"
            )


if __name__ == "__main__":
    main()
