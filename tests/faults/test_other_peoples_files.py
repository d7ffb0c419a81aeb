"""Importing fetches nothing, reads no other file and writes none. `hub` notes any request made of it."""

import io
import json
import tarfile
import tempfile
import zipfile
from contextlib import suppress

import pytest
import xlsxwriter

from taxonomist import FileError
from tests.building import paths

RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="http://www.w3.org/2004/02/skos/core#"'
CONCEPT = {"@id": "urn:x:1", "@type": "http://www.w3.org/2004/02/skos/core#Concept"}
MARC = (
    '<record><datafield tag="245" ind1="0" ind2="0"><subfield code="a">A &e;</subfield></datafield></record>'
)
DC = '<dc xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>A &e;</dc:title></dc>'


@pytest.fixture
def doctypes(tmp_path, hub):
    (private := tmp_path / "private.txt").write_text("confidential")
    (declared := tmp_path / "private.dtd").write_text('<!ENTITY e "confidential">')
    return [
        f'<?xml version="1.0"?><!DOCTYPE r {rest}>'
        for entity, outline in ((private.as_uri(), declared.as_uri()), (hub.address, hub.address))
        for rest in (
            f'[<!ENTITY e SYSTEM "{entity}">]',
            f'SYSTEM "{outline}"',
            f'[<!ENTITY % p SYSTEM "{outline}"> %p;]',
        )
    ]


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def test_entities_in_documents(empty_project, tmp_path, doctypes, hub):
    (folder := tmp_path / "in").mkdir()
    with xlsxwriter.Workbook(book := io.BytesIO()) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["title", "A HERE"])
    with zipfile.ZipFile(book) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    strings = parts["xl/sharedStrings.xml"].partition("?>")[2].replace("HERE", "&e;")
    word = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    letter = f'<document xmlns="{word}"><body><p><r><t>A &e;</t></r></p></body></document>'
    for at, doctype in enumerate(doctypes):
        (folder / f"marc{at}.xml").write_text(f"{doctype}<collection>{MARC}</collection>")
        (folder / f"dc{at}.xml").write_text(doctype + DC)
        page = (
            f'<html><body><p>A &e;</p><iframe src="{hub.address}"/><img src="{hub.address}"/></body></html>'
        )
        (folder / f"page{at}.xhtml").write_text(doctype + page)
        zipped(folder / f"{at}.xlsx", parts | {"xl/sharedStrings.xml": doctype + strings})
        zipped(folder / f"{at}.docx", {"[Content_Types].xml": "", "word/document.xml": doctype + letter})
    report = empty_project.importer.documents(folder)
    assert report.added and not hub.asked
    assert (
        "confidential"
        not in f"{empty_project.documents.texts(empty_project.documents.all())}{report.skipped}"
    )


def test_entities_and_contexts_in_taxonomies(empty_project, tmp_path, doctypes, hub):
    concept = '<s:Concept rdf:about="urn:x:1"><s:prefLabel>A &e;</s:prefLabel></s:Concept>'
    for doctype in doctypes:
        (file := tmp_path / "v.rdf").write_text(f"{doctype}<rdf:RDF {RDF}>{concept}</rdf:RDF>")
        with suppress(FileError):
            empty_project.editions.apply(empty_project.editions.read(file))
    for address in (hub.address, (tmp_path / "private.txt").as_uri()):
        for context in (
            address,
            [{}, address],
            {"@import": address},
            {"t": {"@id": "u:t", "@context": address}},
        ):
            (file := tmp_path / "v.jsonld").write_text(json.dumps({"@context": context, **CONCEPT}))
            with pytest.raises(FileError, match="nothing is fetched"):
                empty_project.editions.read(file)
    assert not hub.asked and "confidential" not in str(paths(empty_project))


def test_archive_members_neither_write_nor_read_outside(empty_project, tmp_path, monkeypatch):
    (scratch := tmp_path / "a" / "b" / "scratch").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    (private := tmp_path / "private.txt").write_text("confidential")
    names = ["../up.txt", "x/../../../upper.txt", "..\\back.txt", str(tmp_path / "whole.txt")]
    zipped(tmp_path / "in.zip", {name: f"zip {name}" for name in names})
    zipped(tmp_path / "taxonomy.zip", {"../../classes.txt": "Arts"})
    with tarfile.open(tmp_path / "in.tar", "w") as archive:
        for at, kind in enumerate((tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE)):
            link = tarfile.TarInfo(f"link{at}.txt")
            link.type, link.linkname = kind, str(private)
            archive.addfile(link)
        for name in names:
            member = tarfile.TarInfo(name + ".md")
            member.size = len(content := f"tar {name}".encode())
            archive.addfile(member, io.BytesIO(content))
    before = set(tmp_path.rglob("*"))
    assert empty_project.importer.documents([tmp_path / "in.zip", tmp_path / "in.tar"]).added == 8
    assert empty_project.editions.read(tmp_path / "taxonomy.zip").added == ["Arts"]
    assert set(tmp_path.rglob("*")) == before and not len(empty_project.documents.search("confidential"))
