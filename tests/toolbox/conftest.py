import random

import pytest

from taxonomist import Project
from tests.building import import_records
from tests.cli.conftest import cli  # noqa: F401

TOPICS = {
    "Farming": "farming wheat harvest tractor barley plough fields",
    "Music": "music violin concert melody choir rhythm piano",
    "Sailing": "sailing harbour anchor mast voyage keel tides",
}
FILLER = "report annual study guide notes survey local modern short history review essay"


def topical_records(each, decided):
    """Texts drawn from three topics. The id names the topic."""
    chance = random.Random(0)
    return [
        {
            "id": f"{name}-{number}",
            "text": " ".join(
                chance.sample(chance.sample(words.split(), 5) + chance.sample(FILLER.split(), 4), 9)
            ),
            "classes": [name] * (number < decided),
        }
        for name, words in TOPICS.items()
        for number in range(each)
    ]


@pytest.fixture
def topics(tmp_path):
    with Project.create(tmp_path / "topics.taxo", language="en", words_only=True) as project:
        import_records(project, topical_records(35, 20))
        yield project
