import pytest

from tests.building import fill


@pytest.fixture
def project(empty_project):
    return fill(empty_project)
