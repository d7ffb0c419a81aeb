"""What someone meets who has only `import taxonomist`."""

import inspect
import typing

import taxonomist
from taxonomist import Verdict
from taxonomist.cli import run


def classes_in(hint):
    arguments = hint if isinstance(hint, list) else typing.get_args(hint)
    return {hint} if isinstance(hint, type) and not arguments else set().union(*map(classes_in, arguments))


def test_every_type_returned_can_be_imported(empty_project):
    internal = ("classifier",)
    parts = [part for name, part in vars(empty_project).items() if name[0] != "_" and name not in internal]
    returned = set()
    for part in (empty_project, *parts):
        for name, method in inspect.getmembers(type(part), inspect.isfunction):
            if name[0] != "_":
                returned |= classes_in(method.__annotations__["return"])
    own = {each for each in returned if each.__module__.startswith("taxonomist")}
    assert len(own) > 30
    assert [each.__name__ for each in own if getattr(taxonomist, each.__name__, None) is not each] == []
    assert set(taxonomist.__all__) <= set(dir(taxonomist))


def test_one_document_is_named_by_its_id_or_its_number(sample_project):
    first, second, *_ = sample_project.documents
    sample_project.decisions.confirm("Painting", sample_project.documents.all()[0])
    sample_project.decisions.reject("Painting", second.number)
    painting = sample_project.taxonomy.find("Painting")
    assert sample_project.decisions.of(first.id) == {painting: Verdict.CONFIRMED}
    assert sample_project.decisions.of(second.number)[painting] == Verdict.REJECTED


def test_the_version_is_told(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"Taxonomist {taxonomist.__version__}\n"
