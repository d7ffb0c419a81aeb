"""Someone else's choice of model is not followed unasked, and a broken download does no lasting harm."""

import time
from types import SimpleNamespace

import pytest
from huggingface_hub import file_download

from taxonomist import Project, cli
from taxonomist.features.consent import DEFAULT_MODEL
from taxonomist.features.encoder import Encoder
from taxonomist.gui.alerts import ModelQuestion
from tests.building import fill
from tests.faults.hub import model_in
from tests.gui.driver import wait_until


@pytest.fixture
def from_elsewhere(tmp_path, monkeypatch):
    def make(**settings):
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("TAXONOMIST_DATA", str(tmp_path / "another computer"))
            with fill(Project.create(tmp_path / "theirs.taxo", language="en")) as project:
                project.configure(**settings)
        return project.path

    return make


@pytest.fixture
def loaded(monkeypatch):
    """The names that were looked for on this machine."""
    names, find = [], Encoder.find
    monkeypatch.setattr(Encoder, "find", lambda name: names.append(name) or find(name))
    return names


@pytest.fixture(params=["name", "folder"])
def their_model(request, tmp_path):
    return "someone/model" if request.param == "name" else str(model_in(tmp_path / "model"))


def uses_sentences(path):
    with Project(path) as project:
        return project.classifier.model().uses_sentences


def test_the_command_line_fetches_the_default_model_for_a_copied_project(from_elsewhere, hub, capsys):
    path = from_elsewhere()
    assert cli.run(["info", str(path)]) == 0 and not hub.asked
    assert cli.run(["classify", str(path)]) == 0
    assert "None of your text is sent" in capsys.readouterr().err and DEFAULT_MODEL in str(hub.asked)
    hub.asked.clear()
    assert uses_sentences(path) and not hub.asked


def test_the_command_line_uses_their_model_once_it_is_named(from_elsewhere, their_model, hub, loaded, capsys):
    path = from_elsewhere(sentence_model=their_model)
    assert cli.run(["settings", str(path), "--sentences"]) == cli.run(["classify", str(path)]) == 0
    assert "--sentence-model" in capsys.readouterr().err
    assert not uses_sentences(path) and not hub.asked and not loaded
    assert cli.run(["settings", str(path), "--sentence-model", their_model]) == 0
    assert uses_sentences(path)


def test_a_folder_that_came_with_a_project_cannot_pose_as_the_default(tmp_path, hub, monkeypatch):
    model_in(tmp_path / DEFAULT_MODEL)
    monkeypatch.chdir(tmp_path)
    assert Encoder.find(DEFAULT_MODEL) is None


def asked(person):
    person.settle()
    bar = person.find(ModelQuestion)
    return bar.label.text() if bar.isVisible() else ""


def agree(person):
    person.push("Use the model")
    wait_until(lambda: person.project.classifier.model().uses_sentences)
    assert not asked(person)


def test_the_window_asks_before_its_first_download(user, from_elsewhere, hub):
    user.window.open_project(from_elsewhere())
    assert "downloaded once" in asked(user) and user.session.status.up_to_date and not hub.asked
    agree(user)


def test_the_window_asks_before_using_their_model(user, from_elsewhere, their_model, hub, loaded):
    user.window.open_project(from_elsewhere(sentence_model=their_model))
    assert their_model in asked(user)
    user.do("classify")
    user.do("settings").single_label.setChecked(True)
    user.push("Save")
    assert their_model in asked(user) and not hub.asked and not loaded
    agree(user)


def test_the_window_does_not_ask_about_the_users_own_project(user, tmp_path, hub):
    user.window.load(lambda: fill(Project.create(tmp_path / "own.taxo", language="en")))
    assert not asked(user)
    wait_until(lambda: user.project.classifier.model().uses_sentences)


@pytest.mark.parametrize("fault", ["garbled", "cut short", "forbidden", "sign-in page"])
def test_a_broken_download_leaves_words_and_the_next_try_succeeds(from_elsewhere, hub, fault, monkeypatch):
    monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda _: None, time=time.time))
    hub.fault = fault
    with Project(from_elsewhere()) as project:
        assert len(project.classifier.candidates("Arts").documents) == 6
        assert "words alone" in project.classifier.notice and "download" in project.classifier.notice
        hub.fault = ""
        project.classify()
        assert project.classifier.model().uses_sentences and not project.classifier.notice
