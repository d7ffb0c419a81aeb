"""In the preview: the words that counted, and the rest of why a document has its score."""

from functools import partial

from PySide6.QtCore import QRegularExpression, QSettings, Qt
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from taxonomist.core.documents import DocumentRow
from taxonomist.gui import words
from taxonomist.gui.preview.content import Text
from taxonomist.gui.session import Session
from taxonomist.gui.theme import colours
from taxonomist.gui.widgets import Label, Line, column, framed
from taxonomist.gui.words import tr
from taxonomist.project import phrases
from taxonomist.project.explaining import Why

_MOST_MARKS = 300
_NAMED_WORDS = 6
_NEAREST = 3
# Scripts without spaces have no edge to a word.
_EDGE = r"[^\W\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"


def is_wanted(_: Session) -> bool:
    return bool(QSettings().value("why", False, bool))


def toggle(session: Session) -> None:
    QSettings().setValue("why", not is_wanted(session))
    for each in session.window.findChildren(ExplainedText):
        each.explain()


class ExplainedText(Text):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.words_for, self.words_against = (
            Label(role=each, wrap=True) for each in ("confirmed", "rejected")
        )
        self.path = Label(role="caption", wrap=True)
        self.nearest = [Line(role="caption") for _ in range(_NEAREST)]
        parts = self.words_for, self.words_against, self.path, *self.nearest
        self.details = framed(column(*parts, spacing=1, margins=(8, 6, 8, 6)), "decision")
        self.details.hide()
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        layout = self.layout()
        assert layout
        layout.addWidget(self.details)
        self._marked: Why | None = None
        self.more.clicked.connect(self._mark)
        session.document_loaded.connect(self._start_afresh)
        session.ranked.connect(self.explain)

    def _start_afresh(self) -> None:
        self._marked = None
        self._mark()
        self.details.setEnabled(False)
        self.explain()

    def explain(self) -> None:
        session = self._session
        project, class_id, document = session.project, session.class_id, session.document
        self.details.setVisible(bool(class_id) and is_wanted(session))
        session.tasks.drop(self)

        def read(number: int) -> tuple[Why, list[DocumentRow]]:
            why = project.explainer.why(class_id, number)
            return why, project.documents.rows(why.nearest_examples.documents)

        if class_id and document:
            session.tasks.read(
                self,
                partial(read, document.number),
                lambda found: self._show_why(*found),
                session.unless_gone,
                urgent=False,
            )

    def _show_why(self, why: Why, nearest: list[DocumentRow]) -> None:
        taxonomy = self._session.project.taxonomy
        for line, text, found in (
            (self.words_for, tr("For: {}"), why.words_for),
            (self.words_against, tr("Against: {}"), why.words_against),
        ):
            named = list(dict.fromkeys(word.lower() for word, _ in found))[:_NAMED_WORDS]
            line.setText(text.format(", ".join(named)))
            line.setVisible(bool(named))
        levels = (
            f"{taxonomy.name(each.class_id)} {words.score(each.score)}"
            for each in why.path
            if each.class_id in taxonomy
        )
        score = tr("Score: {}").format(" › ".join(levels))
        self.path.setText(score if why.unseen is None else f"{score}. {phrases.unseen_score(why.unseen)}")
        for at, line in enumerate(self.nearest):
            line.setVisible(at < len(nearest))
            if at < len(nearest):
                line.setText(tr("Like example: {}").format(nearest[at].title or nearest[at].beginning))
        self.details.setEnabled(True)
        self._marked = why
        self._mark()

    def _mark(self) -> None:
        in_favour, against, look = QTextCharFormat(), QTextCharFormat(), colours()
        tint = QColor(look.confirmed)
        tint.setAlpha(55)
        in_favour.setBackground(tint)
        against.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        against.setUnderlineColor(QColor(look.rejected))
        why = self._marked
        marks = (
            [*self._marks(why.words_for, in_favour), *self._marks(why.words_against, against)] if why else []
        )
        self.page.setExtraSelections(marks)

    def _marks(self, found: list[tuple[str, float]], look: QTextCharFormat) -> list[QTextEdit.ExtraSelection]:
        if not found:
            return []
        spellings = "|".join(QRegularExpression.escape(word) for word, _ in found)
        pattern = QRegularExpression(f"(*UCP)(?<!{_EDGE})(?:{spellings})(?!{_EDGE})")
        matches, marks = pattern.globalMatch(self.page.toPlainText()), list[QTextEdit.ExtraSelection]()
        while matches.hasNext() and len(marks) < _MOST_MARKS:
            match = matches.next()
            cursor = QTextCursor(self.page.document())
            mark = QTextEdit.ExtraSelection()
            cursor.setPosition(match.capturedStart())
            cursor.setPosition(match.capturedEnd(), QTextCursor.MoveMode.KeepAnchor)
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        return marks
