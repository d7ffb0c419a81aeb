"""Goes past each limit in `docs/limits.md`, in a process with a cap on memory and time. For Linux.

python -m tests.stress.limits [WORDS OF A CASE]
"""

import gzip
import io
import multiprocessing
import os
import sys
import tarfile
import tempfile
import time
import zipfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import psutil
import xlsxwriter

from taxonomist import Project, Rule, TaxonomistError
from taxonomist.formats import limits
from taxonomist.formats.limits import MEGABYTE

CAP_BYTES, CAP_SECONDS = 2048 * MEGABYTE, 20
SKOS = "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
RDF = '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="http://www.w3.org/2004/02/skos/core#">'


def text(start, repeated="", times=0, end=""):
    return lambda path: path.write_text(start + repeated * times + end)


def lines(start, line, count):
    return lambda path: path.write_text(start + "".join(line.format(at, at + 1) for at in range(count)))


def sparse(start, size):
    return lambda path: (path.write_text(start), os.truncate(path, size + 1))


def gzip_bomb(path):
    path.write_bytes(gzip.compress(b"a\n" * 8 * MEGABYTE) * 200)


def zip_bomb(member, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml" if "/" in member else "a.txt", "text")
        archive.writestr(member, bytes(limits.UNPACKED_ALLOWANCE + 1))


def crowded_tar(path):
    path.write_bytes(tarfile.TarInfo("a.txt").tobuf() * (limits.ARCHIVE_MEMBERS + 1))


def crowded_zip(path):
    """Its directory names one member again and again."""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", "")
        archive.filelist *= limits.ARCHIVE_MEMBERS + 1


def nested_gzip(path):
    content = b"text"
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        content = gzip.compress(content)
    path.write_bytes(content)


def far_cell(path):
    """A few kilobytes that stand for 17 billion cells."""
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["title", "class"])
        sheet.write("XFD1048576", "stray")
    path.write_bytes(content.getvalue())


def documents(project, path):
    return project.importer.documents(path).skipped[-1].cause


def impatiently(project, path):
    with patch.object(limits, "READER_SECONDS", 0):
        return documents(project, path)


def thriftily(project, path):
    with patch.object(limits, "READER_MEMORY_BYTES", 100 * MEGABYTE):
        return documents(project, path)


def taxonomy(project, path):
    project.editions.read(path)


def search(project, path):
    project.documents.search(path.read_text())


def rules(project, path):
    project.rules.set(project.classes.add("Arts"), map(Rule, path.read_text().splitlines()))


_LONG = "word " * 13, MEGABYTE
_MARC = '<collection xmlns="http://www.loc.gov/MARC21/slim"><record><leader>'
_LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
_PAGE = text("<html><body>", "<p>word</p>", 3_000_000)
# Each case is a file's name, how it is made, how it is used, and words of the refusal.
CASES = [
    ("huge records.csv", sparse("title\n", limits.RECORD_FILE_BYTES), documents, "65,536 MB"),
    ("huge.pdf", sparse("%PDF-1.4\n", limits.WHOLE_FILE_BYTES), documents, "1,024 MB"),
    ("huge taxonomy.ttl", sparse(SKOS, limits.WHOLE_FILE_BYTES), taxonomy, "1,024 MB"),
    ("long text.txt", text("", *_LONG), documents, "64 MB"),
    ("long cell.csv", text("id,title\n1,", *_LONG), documents, "64 MB"),
    ("long record.jsonl", text('{"text": "', *_LONG, '"}'), documents, "64 MB"),
    ("long record.ris", text("TY  - JOUR\nAB  - ", "word " * 13 + "a\n", MEGABYTE), documents, "64 MB"),
    ("long entry.bib", text("@book{a, title={", "word " * 13 + "\n", MEGABYTE), documents, "64 MB"),
    ("long record.xml", text(_MARC, *_LONG), documents, "64 MB"),
    (
        "long message.mbox",
        text("From a Mon 1:00\nFrom: a\n\n", "word " * 13 + "\n", MEGABYTE),
        documents,
        "MB",
    ),
    ("bomb.txt.gz", gzip_bomb, documents, "unpacked size"),
    ("bomb.zip", partial(zip_bomb, "b.txt"), documents, "unpacked size"),
    ("bomb.docx", partial(zip_bomb, "word/document.xml"), documents, "unpacked size"),
    ("taxonomy bomb.txt.gz", gzip_bomb, taxonomy, "unpacked size"),
    ("taxonomy bomb.xlsx", partial(zip_bomb, "xl/workbook.xml"), taxonomy, "unpacked size"),
    (
        "entity bomb.rdf",
        text(f'<!DOCTYPE r [<!ENTITY e0 "ha">{_LAUGHS}]>{RDF}&e12;</r:RDF>'),
        taxonomy,
        "XML",
    ),
    ("crowded.tar", crowded_tar, documents, "1,000,000 files"),
    ("crowded.zip", crowded_zip, documents, "1,000,000 files"),
    ("nested.gz", nested_gzip, documents, "3 deep"),
    ("nested.json", text('{"text": "a", "b": ', "[", 100_000, "]" * 100_000 + "}"), documents, "64 levels"),
    ("slow.html", _PAGE, impatiently, "seconds"),
    ("greedy.html", _PAGE, thriftily, "memory"),
    ("far cell.xlsx", far_cell, documents, "too many cells"),
    ("taxonomy with a far cell.xlsx", far_cell, taxonomy, "too many cells"),
    ("stray quotes.csv", text("id,title\n", 'a","b\n', 100_000), documents, "too many quotation marks"),
    ("many classes.txt", lines("", "Class {}\n", 1_000_001), taxonomy, "1,000,000"),
    ("nested path.txt", text("a", " > a", 100_000), taxonomy, "64 levels"),
    (
        "nested concepts.ttl",
        lines(SKOS, "<u:{}> a s:Concept; s:broader <u:{}> .\n", 5000),
        taxonomy,
        "64 levels",
    ),
    ("nested parents.csv", lines("id,parent,name\n", "{0},{1},n{0}\n", 5000), taxonomy, "64 levels"),
    ("nested.jsonld", text("", '{"u:a":', 100_000, "1" + "}" * 100_000), taxonomy, "192 levels"),
    ("nested.rdf", text(RDF, "<s:Concept><s:narrower>", 100_000), taxonomy, "XML"),
    (
        "nested.ttl",
        text(SKOS + "<u:a> ", "a s:Concept; s:narrower [ ", 20_000, "a s:Concept" + "]" * 20_000 + "."),
        taxonomy,
        "64 levels",
    ),
    (
        "nested triples.ttl",
        text(SKOS + "<u:a> s:note ", "<<( <u:a> <u:b> ", 100_000, "1" + " )>>" * 100_000 + "."),
        taxonomy,
        "crashed its reader",
    ),
    ("long search", text("", "a ", 500_000), search, "10,000 characters"),
    ("nested search", text("", "(", 5000), search, "32 levels"),
    ("long rule", text("", "a ", 5001), rules, "10,000 characters"),
    ("nested rule", text("", "NOT ", 2000, "a"), rules, "32 levels"),
    ("many rules", lines("", "word{}\n", 501), rules, "500 rules"),
]


def attempt(folder, name, make, use, expected):
    """The refusal, and the seconds of CPU and megabytes that it took, not counting a reader's own process."""
    forks = multiprocessing.get_context("fork")
    (maker := forks.Process(target=make, args=(folder / name,))).start()
    maker.join()
    ours, theirs = forks.Pipe(duplex=False)
    (process := forks.Process(target=_under_the_cap, args=(use, folder / name, theirs))).start()
    theirs.close()
    try:
        refusal, seconds, megabytes = ours.recv() if ours.poll(10 * CAP_SECONDS) else ("hung", 0, 0)
    except EOFError:
        refusal, seconds, megabytes = "died", 0, 0
    process.kill()
    process.join()
    (folder / name).unlink()
    return expected in refusal, refusal.removeprefix(str(folder / name)).lstrip(":, "), seconds, megabytes


def _under_the_cap(use, path, pipe):
    import resource

    memory = psutil.Process().memory_info()
    resource.setrlimit(resource.RLIMIT_AS, (memory.vms + CAP_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with Project.create(f"{path}.taxo", words_only=True) as project:
        try:
            refusal = use(project, path) or "accepted"
        except TaxonomistError as error:
            refusal = str(error)
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10) - (memory.rss >> 20)
    pipe.send((refusal, time.process_time(), max(0, grown)))


def main(words=""):
    failures = 0
    print("| Case | CPU seconds | MB | Refusal |\n| --- | --- | --- | --- |", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TAXONOMIST_BACKUPS"] = folder
        for case in (each for each in CASES if words in each[0]):
            right, refusal, seconds, megabytes = attempt(Path(folder), *case)
            failures += not right
            print(
                f"| {case[0]} | {seconds:.1f} | {megabytes} | {'WRONG: ' * (not right)}{refusal} |",
                flush=True,
            )
    return f"{failures} cases went wrong." if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
