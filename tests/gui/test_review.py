import threading

import numpy as np
from PySide6.QtTest import QTest

from taxonomist import ROOT, Origin, Verdict
from taxonomist.gui.documents.arranging import Contents
from taxonomist.gui.figures import ClassMeasures, ProjectMeasures
from taxonomist.gui.preview.content import Heading, reflowed
from taxonomist.gui.preview.filing import DocumentClasses
from tests.gui.driver import CTRL, LEFT, PLAIN, SHIFT, wait_until


def origins(user, documents):
    return {user.project.decisions.history(each)[-1].decision.origin for each in documents}


def test_search_sort_preview_and_drag(sample):
    sample.search('bread OR "sourdough" NOT title:railway')
    assert 1 < len(sample.list.keys) < 20
    sample.browser.sort.menu().aboutToShow.emit()
    next(each for each in sample.browser.sort.menu().actions() if each.text() == "Title").trigger()
    sample.settle()
    assert sample.titles() == sorted(sample.titles(), key=str.casefold)
    sample.click_row(1)
    assert sample.find(Heading).title.text() == sample.titles()[1]
    sample.keys("Ctrl+A")
    found = sample.list.keys.tolist()
    assert sample.drag(sample.list, "Aviation")
    assert set(found) <= set(sample.project.decisions.examples("Aviation").tolist())
    assert origins(sample, found) == {Origin.INDIVIDUAL}


def test_a_malformed_search_says_why(sample):
    sample.search('"bread')
    assert "never closed" in sample.browser.hint.hint.title and sample.browser.hint.isVisible()


def test_the_picker_files_from_the_keyboard(sample):
    first = int(sample.list.keys[0])
    sample.keys("A")
    sample.type("pain")
    sample.keys("Return")
    assert sample.project.decisions.of(first) == {sample.id("Painting"): Verdict.CONFIRMED}


def test_keys_decide_on_the_rows_in_view_however_fast_they_come(sample):
    sample.choose("Wildlife")
    seen, wildlife = sample.list.keys[:5].tolist(), sample.id("Wildlife")
    sample.keys("Y N S H X")
    assert [sample.project.decisions.of(each) for each in seen] == [
        {wildlife: Verdict.CONFIRMED},
        {wildlife: Verdict.REJECTED},
        {wildlife: Verdict.SKIPPED},
        {wildlife: Verdict.HERE_ONLY},
        {ROOT: Verdict.HERE_ONLY},
    ]
    assert not set(seen) & set(sample.list.keys.tolist())
    sample.keys("Ctrl+5")
    sample.keys("T")
    assert sample.project.decisions.of(seen[1]) == {}


def test_a_rows_buttons_decide_on_that_row(sample):
    sample.choose("Birds")
    third = int(sample.list.keys[2])
    QTest.mouseClick(sample.list.viewport(), LEFT, PLAIN, sample.list.button_rect(2, 1).center())
    sample.settle()
    assert sample.project.decisions.rejected("Birds").tolist() == [third]


def test_a_new_ranking_moves_only_the_rows_below_the_selection(sample):
    sample.choose("Birds")
    sample.click_row(1)
    sample.click_row(3, CTRL)
    before, selection = sample.list.keys.copy(), sample.session.selection.tolist()
    scores = np.linspace(1, 0, len(before), dtype=np.float32)
    sample.list.show_contents(Contents(before[::-1], scores, 0.5), ranked=True)
    assert sample.list.keys.tolist() == [*before[:4], *before[:3:-1]]
    assert sample.session.selection.tolist() == selection and sample.list.current_key == before[3]


def test_a_decision_reranks_below_the_row_being_read(sample):
    sample.choose("Astronomy")
    sample.click_row(2)
    before = sample.list.keys.tolist()
    sample.keys("N")
    kept = [before[0], before[1], before[3]]
    best = [each for each in sample.project.classifier.candidates("Astronomy").documents if each not in kept]
    assert sample.list.keys.tolist() == kept + best != before[:2] + before[3:]
    assert sample.session.document.number == before[3]


def test_several_candidates_at_once_are_a_bulk_decision(sample):
    sample.choose("Birds")
    sample.click_row(2, SHIFT)
    chosen = sample.session.selection.tolist()
    sample.keys("Y")
    assert len(chosen) == 3 and origins(sample, chosen) == {Origin.BULK}
    assert (
        "bulk" in sample.status.message.text()
        and "3 confirmed in bulk" in sample.find(ClassMeasures).basis.text()
    )
    sample.search("the")
    sample.click_row(1, SHIFT)
    chosen = sample.session.selection.tolist()
    sample.keys("Y")
    assert len(chosen) == 2 and origins(sample, chosen) == {Origin.INDIVIDUAL}


def test_dragging_an_example_moves_it_and_with_ctrl_adds(sample):
    sample.choose("Birds")
    sample.keys("Ctrl+4")
    first, second = sample.list.keys[:2].tolist()
    sample.drag(sample.list, "Insects")
    sample.drag(sample.list, "Insects", modifier=CTRL)
    assert set(sample.project.decisions.of(first)) == {sample.id("Insects")}
    assert set(sample.project.decisions.of(second)) == {sample.id("Insects"), sample.id("Birds")}


def test_a_clash_is_told_in_the_status_line(sample):
    sample.choose("Birds")
    sample.keys("Ctrl+4")
    sample.keys("N")
    assert "replaces the earlier confirmation" in sample.status.message.text()


def test_figures_need_examples_and_then_say_what_they_rest_on(sample):
    sample.choose("Astronomy")
    figures = sample.find(ClassMeasures)
    assert figures.heading.text() == "Needs 1 more" and {each.text() for each in figures.values} == {"–"}
    sample.keys("Y")
    expected = sample.project.figures.of("Astronomy")
    assert figures.values[1].text() == f"{expected.measures.recall:.0%}"
    assert "decided documents" in figures.basis.text()
    assert f"5 examples, {expected.support.presumed_negatives} presumed" in figures.basis.text()
    assert figures.values[1].text() in sample.tree.describe(sample.tree.current_row)
    assert sample.find(ProjectMeasures).micro[2].text() == f"{sample.project.figures.summary().micro.f1:.0%}"


def test_without_automatic_classifying_results_are_marked_until_asked_for(sample):
    sample.choose("Birds")
    sample.do("automatic")
    sample.keys("Y")
    heading, summary = sample.find(ClassMeasures).heading, sample.browser.summary
    assert "out of date" in heading.text() and "out of date" in summary.text()
    assert "Out of date" in sample.status.state.text()
    sample.keys("F5")
    assert "out of date" not in heading.text() + summary.text()


def test_a_suggestion_is_worded_as_one_until_it_is_confirmed(sample):
    sample.choose("Birds")
    number, section = sample.session.document.number, sample.find(DocumentClasses)
    assert section.suggestions[0].line.text() == "Suggested: Birds" and section.decisions[0].isHidden()
    assert "%" not in sample.list.describe(0) and "not probabilities" in sample.list.describe(0)
    section.suggestions[0].button.click()
    sample.settle()
    assert sample.project.decisions.of(number) == {sample.id("Birds"): Verdict.CONFIRMED}


def test_any_documents_can_be_shown_and_a_late_list_is_dropped(sample, monkeypatch):
    started, release = threading.Event(), threading.Event()
    unsorted = sample.project.documents.unsorted()
    monkeypatch.setattr(
        sample.project.documents, "unsorted", lambda: (started.set(), release.wait(), unsorted)[2]
    )
    sample.press("Ctrl+2")
    wait_until(started.is_set)
    sample.session.show_documents("Three", unsorted[[5, 1, 3]])
    wait_until(lambda: len(sample.list.keys))
    release.set()
    sample.settle()
    assert sample.list.keys.tolist() == unsorted[[5, 1, 3]].tolist()


def test_the_preview_joins_only_lines_that_were_wrapped():
    wrapped = (
        "Showers continued throughout the week in the cocoa\n"
        "zone, ending a drought that has lasted since\n1985/86 at least."
    )
    assert reflowed(wrapped) == wrapped.replace("\n", " ")
    kept = (
        "Contents\nOwls\nA sentence that is long enough to fill a line.\n"
        "A list that is long enough to fill a line too\n- rye"
    )
    assert reflowed(kept) == kept
