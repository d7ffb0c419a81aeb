"""Small projects and files for tests."""

import json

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
