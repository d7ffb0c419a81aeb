import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

import taxonomist

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Compiled kernels are shared between tests and runs, although each test has a cache folder of its own.
os.environ.setdefault(
    "NUMBA_CACHE_DIR", str(Path(__file__).resolve().parents[1] / ".pytest_cache" / "compiled")
)
# Tests work on words alone, whether or not this machine has the sentence model.
os.environ.setdefault("HF_HUB_OFFLINE", "1")
os.environ["HF_HUB_CACHE"] = str(Path(__file__).resolve().parent / "no-models")

_BACKUPS = tempfile.TemporaryDirectory()
os.environ["TAXONOMIST_BACKUPS"] = _BACKUPS.name

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("TAXONOMIST_CACHE", str(folder))
    monkeypatch.setenv("TAXONOMIST_DATA", f"{folder}-data")
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of public test data beside the checkout."""
    folder = (Path(__file__).resolve().parents[2] / "shared").resolve()
    if not folder.is_dir():
        pytest.skip("the folder of public test data is absent")
    return folder


@pytest.fixture(scope="session")
def model_folder():
    """Of the sentence model, if this machine has it."""
    # Late, because it reads the variables set above.
    from huggingface_hub import constants, try_to_load_from_cache

    from taxonomist.features.consent import DEFAULT_MODEL

    hub = Path(constants.HF_HOME, "hub")
    found = try_to_load_from_cache(DEFAULT_MODEL, "onnx/model_quantized.onnx", hub)
    if not isinstance(found, str):
        pytest.skip("the sentence model has not been downloaded")
    return Path(found).parents[1]


@pytest.fixture
def empty_project(tmp_path):
    with taxonomist.Project.create(tmp_path / "empty.taxo", words_only=True) as project:
        yield project


@pytest.fixture
def sample_project(tmp_path):
    with taxonomist.Project.create(tmp_path / "sample.taxo", words_only=True, sample=True) as project:
        yield project
