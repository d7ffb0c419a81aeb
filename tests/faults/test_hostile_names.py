"""Hostile names stay plain text. The window's views are tried in `tests/stress`."""

import csv
import json
import re
import zipfile

import lxml.html
import pypdfium2
import pytest

from taxonomist import ExportOptions, Project, Rule, cli
from taxonomist.core.exports import COLLECTION_FORMATS, TAXONOMY_FORMATS
from taxonomist.core.query import any_value
from tests.hostile import NAMES, add_hostile


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with Project.create(tmp_path_factory.mktemp("hostile") / "p.taxo", words_only=True) as made:
        add_hostile(made)
        yield made


def names(project):
    return sorted(map(project.taxonomy.name, project.taxonomy))


def check_is_inert(file):
    if file.suffix == ".xlsx":
        with zipfile.ZipFile(file) as book:
            assert not any(re.search(b"<f>|<hyperlink", book.read(each)) for each in book.namelist())
    elif file.suffix == ".csv":
        with file.open(encoding="utf-8-sig", newline="") as stream:
            assert not [cell for row in csv.reader(stream) for cell in row if cell.startswith("=")]


def test_each_is_kept_found_and_usable_in_a_rule(project):
    assert names(project) == sorted(NAMES)
    for class_id in project.taxonomy:
        name = project.taxonomy.name(class_id)
        assert project.taxonomy.find(project.taxonomy.path(class_id)) == class_id
        own = project.documents.having("author", [name])
        assert [row.title[:100] for row in project.documents.rows(own)] == [name[:100]] * 2
        if len(name) < 9000:
            rule = Rule(any_value("author", [name]))
            assert project.documents.search(rule.query).tolist() == own.tolist()
            project.rules.add(class_id, rule)
            assert project.rules.fired(own) == [[(class_id, rule)]] * 2
            project.undo()


@pytest.mark.parametrize("format", COLLECTION_FORMATS, ids=lambda each: each.key)
def test_an_export_stays_in_its_place_and_is_complete_or_says_what_is_not(project, tmp_path, format):
    out = tmp_path / "a" / "b" / "c" / f"out{format.extension}"
    out.parent.mkdir(parents=True)
    options = ExportOptions(format=format.key, with_suggestions=format.suggestions)
    written = project.exporter.documents(out, options)
    assert written.count == 2 * len(NAMES) or len(written.problems) >= 2 * len(NAMES) - written.count
    for each in tmp_path.rglob("*"):
        assert each in out.parents or each.is_relative_to(out)
        assert not re.search(r'[<>:"\\|?*\u202e]|^CON(\.|$)', each.name) and len(each.name.encode()) < 256
        if not format.key.startswith("annif"):
            check_is_inert(each)
    if format.key in ("csv", "xlsx", "jsonl"):
        with Project.create(tmp_path / "back.taxo", words_only=True) as back:
            back.importer.documents(out)
            assert names(back) == sorted(NAMES) and back.info() == project.info()
            assert back.documents.texts(back.documents.all()) == project.documents.texts(
                project.documents.all()
            )


@pytest.mark.parametrize("format", TAXONOMY_FORMATS, ids=lambda each: each.key)
def test_a_taxonomy_comes_back_as_it_left(project, empty_project, tmp_path, format):
    project.exporter.taxonomy(out := tmp_path / f"out{format.extension}", format.key)
    empty_project.editions.apply(empty_project.editions.read(out))
    assert names(empty_project) == sorted(NAMES)
    if format.key == "csv":
        check_is_inert(out)


def test_reports_show_them_as_they_are(project, tmp_path):
    project.report(tmp_path / "report.html")
    page = lxml.html.fromstring((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert not page.xpath("//script | //img[@src='picture.png'] | //b")
    project.report(tmp_path / "report.pdf")
    with pypdfium2.PdfDocument(tmp_path / "report.pdf") as pdf:
        printed = "".join(each.get_textpage().get_text_range() for each in pdf)
    for name in ("../x", "<b>&amp;", "=1+1", "R&D {0} %s %1", "#panic() $x$ @label"):
        assert name in page.text_content() and name in printed


def test_the_command_line_takes_and_prints_them(project, capsys):
    for class_id in project.taxonomy:
        path = project.taxonomy.path(class_id)
        assert cli.run(["candidates", str(project.path), path, "--limit", "99", "--json"]) == 0
        titles = {each["title"][:100] for each in json.loads(capsys.readouterr().out)}
        assert titles == {name[:100] for name in NAMES if name != project.taxonomy.name(class_id)}
