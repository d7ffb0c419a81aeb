import shutil
from xml.etree import ElementTree

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QPlainTextEdit

from taxonomist import Name, Project
from taxonomist.gui.dialogs import files
from taxonomist.gui.documents.filtering import FilterButton
from taxonomist.gui.workbench.health import HealthList
from taxonomist.gui.workbench.lists import TickList
from taxonomist.gui.workbench.settling import SettlingList
from tests.building import decided
from tests.gui.driver import LEFT, PLAIN


def click(user, rows, rect):
    QTest.mouseClick(rows.viewport(), LEFT, PLAIN, rect.center())
    user.settle()


def test_only_the_documents_seen_and_kept_become_examples(sample):
    project, before = sample.project, set(sample.project.labels.filed.tolist())
    dialog = sample.do("discover")
    groups, classes = dialog.list, len(project.taxonomy)
    first, second, third, *rest = groups.proposals.top
    sample.keys("F2")
    sample.type("Renamed")
    sample.keys("Return Down Space")
    groups.select_keys([groups.rows.index((each, None)) for each in (first, second)], 0)
    groups.picked.emit()
    sample.push("Merge")
    groups.pick(groups.rows.index((third, None)))
    sample.push("Discard")
    groups.repaint()
    seen, (dropped,) = set(groups.proposals.seen), groups.proposals.dropped
    assert seen.isdisjoint(rest[-1].documents) and "scroll to see" in dialog.summary.text()
    sample.push("Add classes")
    assert len(project.taxonomy) == classes + 1 + len(rest)
    assert sample.session.class_id == sample.id("Renamed") and sample.session.listing.ranked
    assert set(project.decisions.examples("Renamed").tolist()) == set(first.documents) - {dropped}
    assert set(project.labels.filed.tolist()) - before == seen - {dropped, *third.group.documents.tolist()}
    sample.do("undo")
    assert len(project.taxonomy) == classes


def test_a_split_makes_subclasses(sample):
    sample.choose("Music")
    dialog = sample.do("split_class")
    dialog.count.setValue(2)
    sample.push("Find groups")
    sample.push("Add classes")
    assert len(sample.project.taxonomy.children(sample.id("Music"))) == 2


def test_clashes_of_a_merge_are_settled_one_by_one(sample):
    first, second = sample.project.documents.ids(sample.project.decisions.examples("Birds")[:2])
    sample.project.decisions.reject("Insects", [first, second])
    sample.choose("Birds")
    sample.do("merge_classes")
    sample.type("Insects")
    sample.keys("Return")
    rows = sample.dialog().findChild(SettlingList)
    click(sample, rows, rows.option_rect(1, 1))
    sample.push("Merge")
    assert [decided(sample.project, each)["Insects"] for each in (first, second)] == ["CONFIRMED", "REJECTED"]


def test_an_outline_is_pasted_and_reshaped(fresh):
    fresh.do("paste_outline").findChild(QPlainTextEdit).setPlainText("Animals\n\tCats\n\tDogs")
    fresh.push("Add classes")
    fresh.choose("Dogs")
    fresh.do("insert_parent")
    fresh.type("Canines")
    fresh.keys("Return")
    fresh.choose("Animals")
    fresh.do("dissolve")
    assert fresh.paths() == ["Cats", "Canines", "Canines > Dogs"]


def test_a_class_is_edited_fully(sample):
    sample.choose("Wildlife")
    dialog = sample.do("edit_class")
    sample.push("Add a name")
    sample.type("Tierwelt")
    box = dialog.translations[0].language
    box.setCurrentIndex(box.findData("de"))
    dialog.heading.setChecked(True)
    dialog.links["related"].add.click()
    sample.type("Gardening")
    sample.keys("Return")
    sample.push("Propose")
    menu = dialog.findChildren(QMenu)[-1]
    phrase = menu.actions()[0]
    phrase.trigger()
    menu.close()
    expected = phrase.text()
    sample.push("Save")
    taxonomy = sample.project.taxonomy
    about = taxonomy[sample.id("Wildlife")].description
    assert (about.names[1], about.other_names[0].text, about.heading) == (
        Name("Tierwelt", "de"),
        expected,
        True,
    )
    assert taxonomy.with_uid(about.links[0].target) == sample.id("Gardening")
    sample.do("name_language").findChild(QComboBox).setCurrentText("German (1 of 21)")
    sample.push("Show")
    assert "Science > Tierwelt" in sample.paths()


def test_a_health_item_is_one_click_from_its_fix_and_goes_once_fixed(sample):
    def row_of(name):
        return next(
            (row for row in range(len(rows.keys)) if rows.item(row).classes == (sample.id(name),)), None
        )

    sample.do("health")
    rows = sample.find(HealthList)
    rows.pick(row_of("Aviation"))
    click(sample, rows, rows.button_rect(row_of("Aviation"), 0))
    assert sample.session.class_id == sample.id("Aviation")
    sample.project.decisions.confirm("Aviation", sample.list.keys[:5])
    sample.settle()
    sample.do("health")
    assert row_of("Aviation") is None and row_of("Preserving") is not None


def test_the_map_selects_zooms_and_saves(sample, tmp_path, monkeypatch):
    sample.project.classes.rename("Birds", "<b>Birds & co")
    sample.settle()
    window = sample.do("map")
    view, birds = window.view, sample.id("<b>Birds & co")
    centre = QRectF(*next(each.box for each in view.tiles if each.classes == (birds,))).center().toPoint()
    QTest.mouseClick(view, LEFT, PLAIN, centre)
    assert sample.session.class_id == birds
    QTest.mouseDClick(view, LEFT, PLAIN, centre)
    sample.settle()
    assert {each.classes[0] for each in view.tiles} == set(
        sample.project.taxonomy.branch(sample.id("Science"))
    )
    monkeypatch.setattr(files, "choose_target", lambda *asked: tmp_path / f"map{asked[-1]}")
    sample.push("Save PNG")
    sample.push("Save SVG")
    assert QImage(tmp_path / "map.png").size() == view.size() * 2
    assert "<b>Birds & co" in "".join(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())
    window.close()


def test_a_colleagues_copy_is_merged_as_settled(sample, tmp_path, monkeypatch):
    with Project(shutil.copy(sample.project.path, tmp_path / "hers.taxo"), author="ada") as hers:
        hers.decisions.reject("Painting", ["sample-001", "sample-003"])
    sample.project.decisions.confirm("Painting", ["sample-001", "sample-003"])
    monkeypatch.setattr(files, "choose_file", lambda *_: tmp_path / "hers.taxo")
    rows = sample.do("merge_copy").settling
    assert "ada: not in Arts > Painting" in rows.describe(1)
    click(sample, rows, rows.option_rect(1, 1))
    sample.push("Merge")
    assert [decided(sample.project, f"sample-00{n}")["Painting"] for n in (1, 3)] == ["CONFIRMED", "REJECTED"]


def test_documents_are_filtered_edited_and_removed(sample):
    dialog = sample.do("filter_by_metadata")
    dialog.field.setCurrentText("kind")
    sample.settle()
    click(sample, dialog.values, dialog.values.row_rect(1))
    kind = dialog.values.value(1)
    sample.push("Filter")
    count = sample.project.documents.values("kind")[kind]
    assert [row.metadata["kind"] for row in sample.project.documents.rows(sample.list.keys)] == [kind] * count
    sample.do("save_search")
    sample.type("Mine")
    sample.keys("Return")
    sample.do("unsorted")
    sample.do("all_documents")
    menu = sample.find(FilterButton).menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text() == "Mine").trigger()
    sample.settle()
    sample.do("edit_document").findChild(QLineEdit).setText("Corrected")
    sample.push("Save")
    assert sample.titles()[0] == "Corrected"
    sample.do("remove_documents")
    sample.push("Remove")
    assert len(sample.list.keys) == count - 1
    sample.do("choose_columns").findChild(TickList).toggle(0)
    sample.push("Show")
    assert sample.project.views.columns() == ["year"]
