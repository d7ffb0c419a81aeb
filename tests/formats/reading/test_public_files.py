import json
import shutil
import unicodedata

import pytest

from tests.formats.reading.files import read


@pytest.fixture(scope="module")
def samples(shared):
    expected = json.loads((shared / "formats/expected.json").read_text(encoding="utf-8"))
    return {shared / "formats" / each["file"]: each for each in expected if each["kind"] != "vocabularies"}


def check(samples):
    records, problems = read(*samples)
    for path, expected in samples.items():
        own = [record for record in records if record.source == str(path)]
        causes = [problem.cause for problem in problems if problem.source == str(path)]
        assert len(own) == expected["count"], path.name
        if expected.get("refuse"):
            assert len(causes) == 1
            assert ("password" if "password" in path.name else "no text layer") in causes[0]
        else:
            assert causes == [], path.name
            phrase = unicodedata.normalize("NFC", expected["contains"])
            assert any(phrase in " ".join(f"{one.title} {one.text}".split()) for one in own), path.name


def test_every_sample_is_read_with_no_options(samples):
    check(samples)


def test_every_sample_is_told_by_its_content_alone(samples, tmp_path):
    # A fragment of mail with so few headers is as likely to be a text.
    told = {path: each for path, each in samples.items() if path.suffix != ".eml"}
    check({shutil.copy(path, tmp_path / f"{path.name}.txt"): each for path, each in told.items()})
