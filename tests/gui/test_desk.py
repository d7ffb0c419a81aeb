import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from taxonomist import Cell, Origin
from taxonomist.gui.desk.footer import ClassFooter
from taxonomist.gui.desk.inbox import BestClasses
from taxonomist.gui.desk.page import FiguresPage
from taxonomist.gui.desk.related import Related
from taxonomist.gui.desk.why import ExplainedText
from taxonomist.gui.dialogs import files
from taxonomist.gui.figures import ClassMeasures
from tests.building import import_records
from tests.gui.driver import LEFT, PLAIN, wait_until


@pytest.fixture
def user_in_class(sample):
    sample.session.select_class(sample.id("Gardening"))
    sample.settle()
    sample.keys("Ctrl+3")
    return sample


def own_cutoff(user):
    return user.project.taxonomy[user.id("Gardening")].tuning.cutoff


def test_the_list_and_figures_follow_a_drag_which_is_one_undo_step(user_in_class):
    user = user_in_class
    plot, recall = user.find(ClassFooter).curve, user.find(ClassMeasures).values[1]
    before = len(user.list.contents.suggested())
    QTest.mousePress(plot, LEFT, PLAIN, plot.area.center())
    QTest.mouseMove(plot, plot.area.bottomRight() + QPoint(3, 0))
    dragged = len(user.list.contents.suggested())
    assert dragged > before and f"{dragged} suggested" in user.browser.summary.text()
    assert recall.text() == "100%" and own_cutoff(user) is None
    QTest.mouseRelease(plot, LEFT, PLAIN, plot.area.bottomRight())
    user.settle()
    assert user.project.classifier.candidates("Gardening").above_cutoff == dragged
    assert recall.text() == "100%" and "cut-off" in user.find(ClassMeasures).heading.text()
    user.keys("Ctrl+Z")
    assert own_cutoff(user) is None and len(user.list.contents.suggested()) == before


def test_the_figures_tab_sets_a_goal_and_opens_a_cell_from_the_keyboard(user_in_class):
    user = user_in_class
    user.keys("F")
    page = user.find(FiguresPage)
    page.goal.setCurrentIndex(1)
    user.push("Set")
    assert page.values[1].text().startswith("100%") and own_cutoff(user)
    page.cells[Cell.TRUE_POSITIVES].setFocus()
    user.keys("Space")
    assert sorted(user.list.keys) == user.project.decisions.examples("Gardening").tolist()


def test_three_orders(user_in_class):
    user, seen = user_in_class, []
    for _ in range(4):
        seen.append((user.browser.sort.text(), tuple(user.list.keys)))
        user.keys("R")
    assert [name for name, _ in seen] == ["Best first", "Most to learn", "Random", "Best first"]
    assert len({keys for _, keys in seen}) == 3


def test_a_spot_check_takes_one_answer_for_each_document_seen(user_in_class):
    user = user_in_class
    user.keys("P")
    dialog = user.dialog()
    first = dialog.document.number
    dialog.no.click()
    dialog.no.click()
    user.settle()
    assert "1 answer:" in dialog.findings.text() and dialog.document.number != first
    user.push("Undo the last")
    assert dialog.document.number == first and not dialog.back.isEnabled()
    dialog.activateWindow()
    wait_until(dialog.isActiveWindow, 10)
    user.keys("Y")
    wait_until(lambda: first in user.project.decisions.examples("Gardening"), 10)
    user.keys("Escape")


def test_confirming_all_asks_first_and_is_bulk(user_in_class):
    user = user_in_class
    suggested = user.list.keys[user.list.contents.suggested()]
    user.keys("Shift+Y")
    assert f"{len(suggested)} candidates" in user.message() and "may be wrong" in user.message()
    user.push("Confirm all")
    assert user.project.decisions.history(int(suggested[0]))[-1].decision.origin == Origin.BULK


def test_why_marks_the_words_that_counted(user_in_class):
    user = user_in_class
    text = user.find(ExplainedText)
    why = user.project.explainer.why("Gardening", user.session.document.number)
    marked = {each.cursor.selectedText() for each in text.page.extraSelections()}
    assert marked and marked <= dict(why.words_for + why.words_against).keys()
    assert not text.details.isVisible()
    user.keys("W")
    assert text.details.isVisible() and "Home and garden" in text.path.text()
    number = user.session.document.number
    user.keys("L")
    assert np.array_equal(user.list.keys, user.project.explainer.more_like(number).documents)


def test_the_inbox_files_by_number(sample):
    sample.keys("Ctrl+2")
    number, best = sample.session.document.number, sample.find(BestClasses)
    second = best.classes[1]
    sample.keys("2")
    wait_until(lambda: sample.project.decisions.of(number), 10)
    sample.settle()
    assert list(sample.project.decisions.of(number)) == [second]
    assert sample.session.document.number != number


def test_duplicates_are_shown_and_decided_together(user_in_class):
    user = user_in_class
    original = user.session.document
    import_records(user.project, [{"id": "copy", "title": original.title, "text": original.text}])
    user.settle()
    assert user.find(Related).copies.text().startswith("1 exact duplicate")
    user.keys("D")
    user.push("Reject all")
    assert set(user.project.decisions.rejected("Gardening")) == {
        original.number,
        user.project.documents.get("copy").number,
    }


def test_a_wrong_example_is_to_be_checked_and_in_the_picture(user_in_class):
    user = user_in_class
    wrong = user.project.classifier.candidates("Railways").documents[:1]
    user.project.decisions.confirm("Gardening", wrong)
    user.settle()
    user.keys("C")
    assert wrong[0] in user.list.keys[:2]
    picture = user.do("mix_ups").mix_ups
    cell = picture.grid.item(*(picture.classes.index(user.id(each)) for each in ("Gardening", "Railways")))
    QTest.mouseClick(picture.grid.viewport(), LEFT, PLAIN, picture.grid.visualItemRect(cell).center())
    user.settle()
    assert user.list.keys.tolist() == wrong.tolist()


def test_all_figures_sort_and_cross_validate(sample):
    overview = sample.do("all_figures")
    overview.table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    assert overview.model.entries[0].path == "Science"
    overview.folds.setValue(3)
    sample.push("Cross-validate")
    overview.by_fold.setChecked(True)
    sample.settle()
    assert overview.averages[0][2].text() == f"{sample.project.figures.cross_validate(3).mean.micro.f1:.0%}"
    assert "3-fold" in overview.note.text() and "not the whole collection" in overview.note.text()
    sample.keys("Escape")


def test_a_report_is_written(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "choose_target", lambda *_: tmp_path / "report.pdf")
    sample.do("report")
    sample.push("PDF")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
