from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtWidgets import QLabel

from taxonomist import Class, Description, Name, Note, Taxonomy
from taxonomist.gui.classes.outline import Outline


def add(user, name, key="add_class"):
    user.do(key)
    user.type(name)
    user.keys("Return")


def test_classes_are_added_renamed_and_described(fresh):
    add(fresh, "Science")
    add(fresh, "History", "add_subclass")
    add(fresh, "History")
    assert fresh.paths() == ["Science", "Science > History", "History"]
    fresh.keys("F2")
    fresh.type("Annals")
    fresh.keys("Return")
    fresh.keys("F2")
    fresh.type("Never mind")
    fresh.keys("Escape")
    dialog = fresh.do("edit_class")
    dialog.scope_note.setPlainText("The past")
    dialog.other_names.setPlainText("Chronicles\nRecords")
    dialog.notation.setText("9")
    dialog.uri.setText("http://example.org/9")
    fresh.push("Save")
    about = fresh.project.taxonomy[fresh.id("Annals")].description
    assert [each.text for each in about.other_names] == ["Chronicles", "Records"]
    assert (about.scope_note(), about.notation, about.uri) == ("The past", "9", "http://example.org/9")


def test_editing_keeps_what_the_form_does_not_show(fresh):
    add(fresh, "Birds")
    names, notes = (Name("Birds", "en"), Name("Vögel", "de")), (Note("Wild"), Note("Old", kind="historyNote"))
    fresh.project.classes.describe("Birds", Description(names, (Name("Aves", "la"),), notes))
    fresh.do("edit_class").scope_note.setPlainText("Any")
    fresh.push("Save")
    expected = Description(names, (Name("Aves", "la"),), (Note("Any"), notes[1]))
    assert fresh.project.taxonomy[fresh.id("Birds")].description == expected


def test_a_refused_name_leaves_the_form_open(fresh):
    add(fresh, "Science")
    add(fresh, "Science")
    assert "Science" in fresh.dialog().problem.text() and fresh.paths() == ["Science"]


def test_a_name_stays_plain_text(fresh):
    add(fresh, "<b>R&D</b>")
    assert "<b>R&&D</b>" in fresh.window.commands["undo"].text()
    title = next(each for each in fresh.window.findChildren(QLabel) if each.text() == "<b>R&D</b>")
    assert "&lt;b&gt;" in title.toolTip()


def test_dragging_moves_and_reorders_but_makes_no_cycle(sample):
    sample.choose("Painting")
    assert sample.drag(sample.tree, "Music", height=0.1)
    assert sample.paths().index("Arts > Painting") + 1 == sample.paths().index("Arts > Music")
    assert sample.drag(sample.tree, "Astronomy")
    assert "Science > Astronomy > Painting" in sample.paths()
    sample.choose("Science")
    before = sample.paths()
    assert not sample.drag(sample.tree, "Birds")
    assert sample.paths() == before


def test_a_move_that_clashes_asks_first(sample):
    sample.project.decisions.reject("Arts", sample.project.decisions.examples("Birds")[:1])
    sample.choose("Birds")
    sample.drag(sample.tree, "Arts")
    assert "rejected" in sample.message() and "Arts > Birds" not in sample.paths()
    sample.push("Move")
    assert "Arts > Birds" in sample.paths() and "taken back" in sample.status.message.text()


def test_sorting_shifting_and_filtering(sample):
    def tops():
        return [path for path in sample.paths() if ">" not in path]

    sample.do("sort_by_name")
    assert tops() == ["Arts", "Home and garden", "Science", "Transport"]
    sample.do("sort_by_notation")
    sample.choose("Science")
    sample.keys("Alt+Down")
    assert tops() == ["Arts", "Science", "Home and garden", "Transport"]
    before = sample.project.info()
    sample.keys("Ctrl+T")
    sample.type("nsec")
    assert sample.paths() == ["Science", "Science > Wildlife", "Science > Wildlife > Insects"]
    sample.keys("Return")
    assert sample.session.class_id == sample.id("Insects") and sample.project.info() == before


def test_undoing_a_deletion_brings_back_the_subtree_and_its_decisions(sample):
    before, examples = sample.paths(), sample.project.decisions.examples("Wildlife").tolist()
    sample.choose("Wildlife")
    sample.keys("Ctrl+T Del")
    sample.push("Give the examples to the parent")
    assert not any("Wildlife" in path for path in sample.paths())
    assert set(examples) <= set(sample.project.decisions.examples("Science").tolist())
    sample.keys("Ctrl+Z")
    assert sample.paths() == before and sample.project.decisions.examples("Wildlife").tolist() == examples
    sample.do("redo")
    assert not any("Wildlife" in path for path in sample.paths())


@given(st.data())
def test_folding_and_filtering_agree_with_walking_the_tree(data):
    ids = range(1, data.draw(st.integers(1, 15)))
    taxonomy = Taxonomy(
        Class(each, str(each), data.draw(st.integers(0, each - 1)), 0, Description((Name(f"É{each % 3}"),)))
        for each in ids
    )
    expanded, outline = data.draw(st.sets(st.integers(1, 15))), Outline(taxonomy)
    assert outline.unfolded(expanded).tolist() == [
        c for c in taxonomy if set(taxonomy.lineage(c)[:-1]) <= expanded
    ]
    assert outline.filtered("e1").tolist() == [
        c for c in taxonomy if any(d % 3 == 1 for d in taxonomy.branch(c))
    ]
    assert all(outline.depth(each) == len(taxonomy.lineage(each)) - 1 for each in ids)
