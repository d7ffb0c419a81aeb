import json
import shutil
from pathlib import Path

from tests.building import write_jsonl


def test_discover_prints_every_document_once_and_changes_nothing(cli, sample):
    before = cli.json("info", sample)
    groups = cli.json("discover", sample, "--groups", 6)
    assert [set(each) for each in groups] == [{"name", "ids"}] * 6
    assert sorted(id_ for each in groups for id_ in each["ids"]) == [f"sample-{n:03}" for n in range(1, 241)]
    assert cli.json("info", sample) == before
    assert groups[0]["name"] in cli("discover", sample, "--groups", 6)
    assert 10 < sum(len(each["ids"]) for each in cli.json("discover", sample, "--class", "Wildlife")) < 60


def test_edited_groups_become_classes(cli, sample):
    groups = cli.json("discover", sample, "--unsorted", "--groups", 2, "--two-levels")
    Path("groups.json").write_text(json.dumps([groups[0] | {"name": "Found"}]))
    cli("add-groups", sample, "groups.json", "--examples", 2)
    counts = {each["class"]: each["examples"] for each in cli.json("classes", sample)}
    assert counts["Found"] == 2 * len(groups[0]["groups"])
    Path("groups.json").write_text('[{"ids": []}]')
    assert "no list of groups" in cli.fails("add-groups", sample, "groups.json")
    assert "cannot be read" in cli.fails("add-groups", sample, "missing.json")


def test_a_tree_is_built_and_reshaped(cli):
    cli("new", "p.taxo", "--words-only")
    for command, *arguments in [
        ("add-class", "Animals > Cats"),
        ("add-outline", "Dogs\n  Terriers\nHounds\nFish", "--under", "Animals"),
        ("rename-class", "Cats", "Felines"),
        ("merge-classes", "Hounds", "--into", "Dogs"),
        ("insert-parent", "Pets", "Felines", "Dogs"),
        ("dissolve-classes", "Animals"),
        ("move-classes", "Terriers", "--under", "Pets", "--before", "Felines"),
        ("delete-classes", "Fish"),
    ]:
        cli(command, "p.taxo", *arguments)
    listed = [each["class"] for each in cli.json("classes", "p.taxo")]
    assert listed == ["Pets", "Pets > Terriers", "Pets > Felines", "Pets > Dogs"]
    assert [each["kind"] for each in cli.json("health", "p.taxo")] == ["few_examples"] * 3


def test_a_class_is_described_fully(cli, sample):
    options = ["--name", "de=Tierwelt", "--other-name", "Fauna", "--scope-note", "Wild.", "--notation", "59"]
    options += ["--uri", "urn:x:59", "--related", "Gardening", "--extra-parent", "Arts", "--heading"]
    about = json.loads(cli("describe-class", sample, "Wildlife", *options))
    assert about.pop("names")["de"] == "Tierwelt"
    assert list(about.values())[1:] == [
        ["Fauna"],
        "Wild.",
        "59",
        "urn:x:59",
        ["Home and garden > Gardening"],
        ["Arts"],
        True,
    ]
    cli("settings", sample, "--display-language", "de")
    about = json.loads(cli("describe-class", sample, "Fauna", "--related", ""))
    assert (about["class"], about["related"], about["extra_parents"]) == ("Science > Tierwelt", [], ["Arts"])
    assert cli.json("propose-names", sample, "Birds")


def test_a_class_is_split(cli, sample):
    before = cli.json("info", sample)
    cli("dissolve-classes", sample, "Birds", "Insects")
    assert "into 2 classes" in cli("split-class", sample, "Wildlife", "--groups", 2)
    assert cli.json("info", sample) == before


def test_a_copy_is_merged(cli, sample):
    shutil.copy(sample, "theirs.taxo")
    cli("assign", sample, "Painting", "sample-001")
    cli("reject", "theirs.taxo", "Painting", "sample-001")
    found = cli.json("merge-copy", sample, "theirs.taxo", "--dry-run")
    assert found["disagreements"] == [
        {"id": "sample-001", "mine": "in Arts > Painting", "theirs": "not in Arts > Painting", "kept": "mine"}
    ]
    assert [each["share"] for each in found["agreement"]] == [0]
    rejected = cli.json("info", sample)["rejected"]
    cli("merge-copy", sample, "theirs.taxo", "--prefer", "theirs")
    assert cli.json("info", sample)["rejected"] == rejected + 1


def test_documents_are_edited_filtered_and_removed(cli, sample):
    cli("edit-document", sample, "sample-001", "--title", "Lazurite")
    cli("save-search", sample, "Blue", "lazurite")
    assert cli.json("search", sample, "Blue", "--saved") == [{"id": "sample-001", "title": "Lazurite"}]
    cli("forget-search", sample, "Blue")
    assert cli.json("saved-searches", sample) == []
    books = {each["value"]: each["documents"] for each in cli.json("metadata", sample, "Kind")}["book"]
    cli("remove-documents", sample, "sample-001")
    assert len(cli.json("metadata", sample, "kind", "BOOK")) == books - 1
    assert "There are: year, kind" in cli.fails("metadata", sample, "colour")


def test_a_filter_takes_whole_values(cli):
    kinds = ["book", "book chapter", ['say "when"', "Book"], None]
    write_jsonl(
        Path("in.jsonl"),
        [{"id": str(n), "title": "book", "metadata": {"a kind": k}} for n, k in enumerate(kinds)],
    )
    cli("new", "p.taxo", "--words-only")
    cli("import", "p.taxo", "in.jsonl")
    for values, ids in [(["book"], "02"), (['say "when"', ""], "23"), (["chapter"], "")]:
        assert [each["id"] for each in cli.json("metadata", "p.taxo", "a kind", *values)] == list(ids)


def test_the_map_is_drawn_without_a_window(cli, sample, qapp):
    cli("map", sample, "map.svg", "--class", "Arts")
    drawn = Path("map.svg").read_text(encoding="utf-8")
    assert "Painting" in drawn and "Railways" not in drawn
    assert "already exists" in cli.fails("map", sample, "map.svg")
    assert ".png or .svg" in cli.fails("map", sample, "map.gif")
