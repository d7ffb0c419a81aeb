from taxonomist import Rule
from taxonomist.gui import words
from tests.gui.driver import wait_until


def rows(dialog):
    items = map(dialog.classes.topLevelItem, range(dialog.classes.topLevelItemCount()))
    return [[item.text(column) for column in range(3)] for item in items]


def test_a_text_is_classified_as_it_is_typed(sample):
    project, document = sample.project, sample.project.documents.get("sample-003")
    (stored,) = project.classifier.filings(document.id)
    dialog = sample.do("try_text")
    sample.type(document.text)
    dialog.title.setFocus()
    sample.type(document.title)
    sample.keys("Return")
    wanted = [
        [project.taxonomy.path(each.class_id), words.score(each.score), "Yes" * suggested]
        for each, suggested in stored.listed()
    ]
    wait_until(lambda: rows(dialog) == wanted, 20)
    project.rules.add("Birds", Rule("containers"))
    wait_until(lambda: rows(dialog)[0] == ["Science > Wildlife > Birds", "", "By rule"], 20)
    sample.push("Close")
    assert len(project.documents) == 240 and not sample.dialog()
