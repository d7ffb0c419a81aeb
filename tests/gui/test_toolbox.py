import pytest
from PySide6.QtCore import Qt

from taxonomist import Method, Rule, Selection, TermOptions
from taxonomist.gui.commands.toolbox import RULES
from taxonomist.gui.listings import CANDIDATES
from taxonomist.gui.toolbox.fired import FiredRules
from taxonomist.gui.toolbox.rules import RulesPage
from taxonomist.gui.toolbox.terms import TermsPage
from tests.gui.driver import wait_until


def open_tab(user, name, tab):
    user.session.show(tab, user.id(name))
    user.settle()


def cells(table, column=0):
    return [item.text(column) for item in table.items_in_order()]


def test_a_rule_is_tried_while_typed_then_kept_edited_and_removed(sample):
    open_tab(sample, "Music", CANDIDATES)
    sample.keys("Shift+R")
    page = sample.find(RulesPage)
    sample.type("compost OR (soil")
    wait_until(page.problem.isVisible)
    assert page.query.extraSelections()[0].cursor.selectedText() == "("
    sample.type(")")
    wait_until(lambda: "Making Compost" in cells(page.matches))
    assert "precision 0%" in page.figures.text() and not page.problem.isVisible()
    sample.keys("Return")
    assert cells(page.rules) == ["Include: compost OR (soil)"]
    open_tab(sample, "Music", CANDIDATES)
    assert "A rule includes it." in sample.list.describe(0)
    assert sample.find(FiredRules).lines[0].text() == "Into Music: compost OR (soil)"
    open_tab(sample, "Music", RULES)
    page.rules.setCurrentItem(page.rules.topLevelItem(0))
    page.kind.setCurrentIndex(1)
    sample.push("Save")
    assert sample.project.rules.of("Music") == (Rule("compost OR (soil)", include=False),)
    page.rules.setCurrentItem(page.rules.topLevelItem(0))
    sample.push("Remove")
    assert sample.project.rules.of("Music") == ()


def test_a_term_is_banned_and_allowed_again(sample):
    open_tab(sample, "Music", CANDIDATES)
    sample.keys("Shift+T")
    page = sample.find(TermsPage)
    assert page.favouring.hasFocus()
    term = cells(page.favouring)[0]
    page.favouring.setCurrentItem(page.favouring.topLevelItem(0))
    sample.push("Ban")
    assert cells(page.banned) == [term] and term not in cells(page.favouring)
    page.banned.setCurrentItem(page.banned.topLevelItem(0))
    sample.push("Allow again")
    assert term in cells(page.favouring)


def test_a_class_gets_a_tree_which_becomes_rules(sample):
    sample.choose("Arts")
    dialog = sample.do("class_classifier")
    dialog.learner.setCurrentText("Decision tree")
    dialog.numbers["pruning"].setValue(2)
    sample.push("Save")
    assert sample.project.methods.of("Arts") == Method("tree", pruning=2)
    assert len(sample.do("decision_tree").drawing.nodes) >= 3
    sample.push("Add as")
    assert len(cells(sample.find(RulesPage).rules)) == len(sample.project.rules.of("Arts")) > 0


def test_the_project_changes_its_classifier_and_terms(sample):
    dialog = sample.do("classifier")
    dialog.learner.setCurrentText("Naive Bayes")
    dialog.measure.setCurrentText("Chi-square")
    sample.push("Save")
    dialog = sample.do("term_options")
    dialog.pairs.setChecked(False)
    dialog.fields["kind"].setValue(2)
    sample.push("Save")
    assert sample.project.settings.method == Method("bayes", selection=Selection("chi-square", 1000))
    assert sample.project.settings.terms == TermOptions(pairs=False, fields=(("kind", 2),))
    assert sample.session.status.up_to_date and not sample.session.status.error


@pytest.fixture
def comparison(sample):
    sample.project.configure(method=Method("tree", selection=Selection("frequency", 1)))
    window = sample.do("compare")
    for item in window.table.items_in_order()[2:]:
        item.setCheckState(0, Qt.CheckState.Unchecked)
    return window


def test_compare_recommends_and_applies_in_one_click(sample, comparison):
    sample.push("Compare")
    assert cells(comparison.table)[0] == "Standard (recommended)" and "±" in cells(comparison.table, 1)[0]
    assert comparison.curves.curves and comparison.outlook.text()
    sample.push("Use Standard")
    assert sample.project.settings.method == Method()
    sample.push("Close")


def test_closing_compare_cancels_it(sample, comparison):
    comparison.start.click()
    comparison.reject()
    sample.settle()
    assert not sample.dialog() and not sample.session.tasks.jobs
