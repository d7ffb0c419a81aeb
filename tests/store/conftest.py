import pytest

from tests.building import fill


@pytest.fixture
def project(empty_project):
    return fill(empty_project)


@pytest.fixture
def path(project):
    """A closed project in which "a" is confirmed, with the backup that closing makes."""
    project.decisions.confirm("Optics", ["a"])
    project.close()
    return project.path
