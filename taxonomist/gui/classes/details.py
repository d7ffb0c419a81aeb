"""A class's About tab."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, Label, button, column, row
from taxonomist.gui.words import one_line, tr

_FIELDS = (
    tr("Path"),
    tr("Other names"),
    tr("Scope note"),
    tr("Notation"),
    tr("URI"),
    tr("Related classes"),
    tr("Extra parents"),
    tr("Takes documents"),
)


class ClassDetails(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        form = QFormLayout(horizontalSpacing=20, verticalSpacing=10)
        self._values = []
        for name in _FIELDS:
            value = Label(wrap=True)
            value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            form.addRow(Label(name, "muted"), value)
            self._values.append(value)
        edit = button(tr("Edit…"), session.actions["edit_class"].trigger, icon_name="pencil-outline")
        self.setLayout(column(form, 8, row(edit, STRETCH), STRETCH, margins=(18, 16, 18, 16)))
        session.changed.connect(self._show)
        session.class_selected.connect(self._show)
        self._show()

    def _show(self) -> None:
        class_id, taxonomy = self._session.class_id, self._session.project.taxonomy
        if class_id not in taxonomy:
            return
        about = taxonomy[class_id].description
        others = [
            each.text for each in about.names + about.other_names if each != about.name(taxonomy.language)
        ]
        note = about.scope_note(taxonomy.language)
        linked = [(link.kind, taxonomy.with_uid(link.target)) for link in about.links]
        related, broader = (
            "; ".join(taxonomy.name(each) for kind, each in linked if each and kind == wanted)
            for wanted in ("related", "broader")
        )
        takes = tr("No, it is a heading") if about.heading else tr("Yes")
        path = taxonomy.path(class_id)
        texts = (path, "; ".join(others), note, about.notation, about.uri, related, broader, takes)
        for label, text in zip(self._values, texts, strict=True):
            label.setText(one_line(text, 600) or "–")
