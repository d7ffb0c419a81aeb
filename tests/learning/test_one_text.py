from taxonomist.learning import svm


def test_picking_out_weights_changes_no_score(sample_project, monkeypatch):
    texts = [each.text for each in sample_project.documents.read(sample_project.documents.all())] + ["qqq"]
    answers = []
    for few in (True, False):
        monkeypatch.setattr(svm, "are_few", lambda *_, few=few: few)
        answers.append(sample_project.suggester.texts(texts))
    assert answers[0] == answers[1] and all(each.ranked for each in answers[0])
