"""Names and titles that a careless program would take for paths, markup, formulas or syntax."""

from tests.building import import_records

NAMES = [
    "../x",
    "..\\..\\y",
    "CON",
    "<b>&amp;",
    '<img src="picture.png"><script>alert(1)</script>',
    "=1+1",
    "a > b",
    "מדע \u202eوعلوم",
    "R&D {0} %s %1",
    'it\'s "quoted" (OR NOT* -- ;',
    "#panic() $x$ @label \\input{z} ]",
    "long " + "w" * 9995,
]


def add_hostile(project):
    """A class of each name, with two examples that carry it everywhere. Returns the classes."""
    records = [
        {
            "id": f"{kind}{name[:200]}",
            "title": name,
            "text": f"{name} topic{at} {kind}",
            "metadata": {"author": name, name[:200]: "value"},
        }
        for at, name in enumerate(NAMES)
        for kind in ("", "second ")
    ]
    import_records(project, records, "hostile.jsonl")
    classes = [project.classes.add(name) for name in NAMES]
    for class_id, name in zip(classes, NAMES, strict=True):
        project.decisions.confirm(class_id, [name[:200], f"second {name[:200]}"])
    return classes
