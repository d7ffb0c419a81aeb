"""The manual is complete, its links lead somewhere, and its examples run."""

import io
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import typer

import taxonomist
from taxonomist.cli import app, run
from tests.manual import PAGES, ROOT, SERVER, blocks, prose

COMMANDS = typer.main.get_command(app).commands
_EXAMPLE = re.compile(r"^(?:\$ )?((?:echo .*\| )?taxonomist .*)", re.MULTILINE)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def options_of(name):
    options = (each for each in COMMANDS[name].params if each.param_type_name == "option")
    return {spelling for each in options for spelling in each.opts + each.secondary_opts}


def options_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", text))


def test_every_command_and_option_is_documented():
    rows = re.findall(r"^\| `([a-z-]+)[^`]*` \|.*\|(.*)\|$", prose(ROOT / "docs" / "cli.md"), re.MULTILINE)
    assert {name: options_in(cell) for name, cell in rows} == {name: options_of(name) for name in COMMANDS}


def test_every_environment_variable_is_documented():
    source = "".join(each.read_text("utf-8") for each in (ROOT / "taxonomist").rglob("*.py"))
    name = re.compile(r"TAXONOMIST_[A-Z_]+")
    assert set(name.findall(source)) == set(name.findall(prose(ROOT / "docs" / "cli.md")))


def test_every_part_of_the_api_is_documented(empty_project):
    rows = re.findall(r"^\| `project\.?(\w*)` \|.*\|(.*)\|$", prose(ROOT / "docs" / "api.md"), re.MULTILINE)
    assert {part for part, _ in rows} == {"", *(name for name in vars(empty_project) if name[0] != "_")}
    for part, cell in rows:
        owner = getattr(empty_project, part) if part else empty_project
        assert all(callable(getattr(owner, name)) for name in re.findall(r"`(\w+)`", cell))


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name}) |" not in prose(PAGES[0])] == []


@every_page
def test_links_and_images_resolve(page):
    text = re.sub(r"`[^`]*`", "", prose(page))
    for link in re.findall(r'(?:\]\(|src="|srcset=")(?!https?:)([^)"\s]+)', text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], (
                link
            )


@every_page
def test_commands_named_in_passing_exist(page):
    for name, rest in re.findall(r"`taxonomist ([a-z][a-z-]+)(?![.\w])([^`]*)`", prose(page)):
        assert options_in(rest) <= options_of(name) | {"--help"}, name


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """The files that the examples speak of, all made from the sample."""
    folder = tmp_path_factory.mktemp("desk")
    with taxonomist.Project.create(folder / "library.taxo", words_only=True, sample=True) as project:
        project.exporter.taxonomy(folder / "thesaurus.ttl")
        for name in ("catalogue.mrc", "abstracts.csv.gz"):
            project.exporter.documents(folder / name)
        project.decisions.confirm(project.classes.add("Optics", "Science"), "sample-001")
    for name in ("abstract.txt", "reports/orchard.txt"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("How to keep plums and pears in jars for the winter.")
    return folder


def run_example(line, monkeypatch):
    words, typed = shlex.split(line, comments=True), b""
    if words[0] == "echo":
        typed, words = words[1].encode(), words[3:]
    if "<" in words:
        typed, words = Path(words[-1]).read_bytes(), words[:-2]
    saved, words = (words[-1], words[:-2]) if ">" in words else (None, words)
    name, arguments = words[1], words[2:]
    if "PROJECT" in arguments:
        assert options_in(line) <= options_of(name)
    elif name in ("open", "serve") or "--scheduler" in arguments:
        # These run until they are stopped, or need a cluster. Their own tests start them.
        COMMANDS[name].make_context(name, arguments)
    else:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
            patch.setattr(sys, "stdout", io.StringIO())
            assert run(words[1:]) == 0, line
            if saved:
                Path(saved).write_text(sys.stdout.getvalue(), "utf-8")


@pytest.mark.parametrize("page", [each for each in PAGES if blocks(each)], ids=lambda page: page.name)
def test_examples_run(page, desk, tmp_path, monkeypatch):
    """In order, beside the desk's files. Those that call a server are run by the server's tests."""
    monkeypatch.chdir(shutil.copytree(desk, tmp_path / "desk"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    names = {}
    for language, code in blocks(page):
        if language == "python" and SERVER not in code:
            exec(compile(code, page.name, "exec"), names)
        for line in _EXAMPLE.findall(code.replace("\\\n", "")):
            if sys.platform == "linux" or "register" not in line:
                run_example(line, monkeypatch)
