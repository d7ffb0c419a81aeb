import itertools

import pytest

from taxonomist.learning.engine import Engine
from tests.topics import Shelf


@pytest.fixture
def engine_for(tmp_path):
    """Makes an engine for some texts, with a cache of its own."""
    folders = (tmp_path / str(number) for number in itertools.count())
    return lambda texts: Engine(Shelf(texts), next(folders), tmp_path)
