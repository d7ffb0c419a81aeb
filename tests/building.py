"""Small projects and files for tests."""

import json
import sqlite3
from contextlib import closing
from dataclasses import astuple

TREE = ["Science > Physics > Optics", "Science > Physics > Acoustics", "Science > Biology", "Arts > Music"]


def write_jsonl(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def import_records(project, records, name="records.jsonl", options=None):
    return project.importer.documents(write_jsonl(project.path.parent / name, records), options)


def fill(project, ids="abcdef"):
    """Gives the project `TREE`, and a document for each id."""
    for path in TREE:
        project.classes.add_path(path)
    import_records(project, [{"id": id_, "title": f"Title {id_}", "text": f"Text {id_}"} for id_ in ids])
    return project


def ids_of(project, numbers):
    return [row.id for row in project.documents.rows(numbers)]


def decided(project, id_):
    """A document's direct decisions, as {class name: verdict name}."""
    own = project.decisions.of(project.documents.get(id_).number)
    return {project.taxonomy.name(each) if each else "": verdict.name for each, verdict in own.items()}


def paths(project):
    return [project.taxonomy.path(each) for each in project.taxonomy]


def execute(path, statement):
    """Runs SQL on a file, as another program would."""
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def damage_table(path, table="contents"):
    """Overwrites a table's first page, as a failing disk might."""
    ((page,),) = execute(path, f"SELECT rootpage FROM sqlite_schema WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)


def standing(project, id_):
    """The same, as {class name: (verdict, origin, author, time, probability)}."""
    return {
        each.decision.path.split(" > ")[-1]: astuple(each.decision)[1:]
        for each in project.decisions.history(id_)
        if each.ended is None
    }
