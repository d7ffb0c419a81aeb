"""Everything that can be said of a class, and the language that names are shown in."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLineEdit, QMenu, QScrollArea, QWidget

from taxonomist.core.classes import Description, LinkKind, Name
from taxonomist.core.errors import TaxonomistError
from taxonomist.core.languages import LANGUAGES
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.dialogs.class_form import ClassDialog
from taxonomist.gui.dialogs.picker import ClassPicker
from taxonomist.gui.dialogs.settings import language_name
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import (
    STRETCH,
    Label,
    Line,
    button,
    called,
    column,
    empty,
    framed,
    icon_button,
    order_tabs,
    row,
    stretched,
)
from taxonomist.gui.words import menu_text, tr
from taxonomist.gui.workbench.background import LatestJob
from taxonomist.project.describing import with_links

_AROUND_THE_FORM, _TALLEST = 150, 660


def edit_class(session: Session, class_id: int) -> None:
    project, dialog = session.project, ClassEditor(session, class_id)
    dialog.ask_and_write(
        session.tasks, lambda: partial(project.classes.describe, class_id, dialog.description())
    )


def choose_name_language(session: Session) -> None:
    taxonomy = session.project.taxonomy
    dialog, choice = Dialog(session.window, tr("Language of class names"), tr("Show")), QComboBox()
    spoken = Counter(name.language for each in taxonomy for name in taxonomy[each].description.names)
    choice.addItem(tr("Each class's first name"), "")
    for code, count in spoken.most_common():
        if code:
            choice.addItem(tr("{} ({:,} of {:,})").format(language_name(code), count, len(taxonomy)), code)
    choice.setCurrentIndex(max(0, choice.findData(taxonomy.language)))
    dialog.add_field(tr("Show names in"), choice)
    dialog.body.addWidget(Label(tr("A class with no name in that language shows its first."), "caption"))
    dialog.ask_and_write(
        session.tasks, lambda: partial(session.project.configure, display_language=choice.currentData())
    )


def _language_box(code: str) -> QComboBox:
    box = called(tr("Language"), QComboBox())
    box.setFixedWidth(9 * box.fontMetrics().height())
    box.addItem(tr("No language"), "")
    for each in sorted({*LANGUAGES, code} - {""}, key=language_name):
        box.addItem(language_name(each), each)
    box.setCurrentIndex(box.findData(code))
    return box


class _Translation(QWidget):
    def __init__(self, name: Name, show: Callable[["_Translation"], object] | None) -> None:
        super().__init__()
        self.text = called(tr("Name"), QLineEdit(name.text, placeholderText=tr("Left empty, it is removed")))
        self.language = _language_box(name.language)
        shown = [icon_button("eye-outline", tr("Display this name"), lambda: show(self))] if show else []
        self.setLayout(stretched(row(self.text, *shown, self.language), 0))


class _Links(QWidget):
    def __init__(self, session: Session, title: str, classes: list[int]) -> None:
        super().__init__()
        self._session, self._title, self.classes = session, title, classes
        self._lines = column(spacing=0)
        self.add = called(title, button(tr("Add…"), self._pick, "link"))
        self.setLayout(column(self._lines, row(self.add, STRETCH), spacing=0))
        self._show()

    def _pick(self) -> None:
        picker = ClassPicker(self._session, self._title)
        picker.setParent(self.window(), picker.windowFlags())
        picker.ask(lambda: self._set([*self.classes, picker.matches.current_key or 0]))

    def _set(self, classes: list[int]) -> None:
        self.classes = list(dict.fromkeys(classes))
        self._show()

    def _show(self) -> None:
        empty(self._lines)
        for each in self.classes:
            others = [other for other in self.classes if other != each]
            path = Line(self._session.project.taxonomy.path(each))
            remove = icon_button("close", tr("Remove {}").format(path.text()), partial(self._set, others))
            self._lines.addWidget(framed(stretched(row(path, remove, margins=(7, 0, 0, 0)), 0)))
        order_tabs(self.window())


class ClassEditor(ClassDialog):
    def __init__(self, session: Session, class_id: int) -> None:
        super().__init__(session, tr("Edit class"), tr("Save"))
        self._session, self._class_id, self._taxonomy = session, class_id, session.project.taxonomy
        taxonomy, about = self._taxonomy, self._taxonomy[class_id].description
        self.fill(about, taxonomy.language)
        shown = about.name(taxonomy.language)
        self._job = LatestJob(session, self)
        self.language = _language_box(shown.language)
        self.name_row.addWidget(self.language)
        self.translations: list[_Translation] = []
        self._translations = column(spacing=4)
        more = button(
            tr("Add a name in another language"), lambda: self._translate(Name("")).setFocus(), "link"
        )
        self.form.insertRow(1, "", column(self._translations, row(more, STRETCH), spacing=0))
        self.propose = button(tr("Propose from the examples…"), self._propose, "link")
        self.form.insertRow(4, "", row(self.propose, STRETCH))
        self.links: dict[LinkKind, _Links] = {}
        titles: dict[LinkKind, str] = {"related": tr("Related classes"), "broader": tr("Extra parents")}
        for kind, title in titles.items():
            targets = (taxonomy.with_uid(each.target) for each in about.links if each.kind == kind)
            self.links[kind] = _Links(session, title, [each for each in targets if each])
            self.add_field(title, self.links[kind])
        self.heading = QCheckBox(tr("A heading: it only groups its subclasses, and takes no documents"))
        self.heading.setChecked(about.heading)
        self.form.addRow("", self.heading)
        for name in about.names:
            if name is not shown:
                self._translate(name)
        # A thesaurus may give a class dozens of names and links.
        self.body.removeItem(self.form)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(framed(column(self.form, STRETCH, spacing=0, margins=(0, 0, 4, 0))))
        self.body.addWidget(area)
        self.setMinimumSize(660, min(self.form.sizeHint().height() + _AROUND_THE_FORM, _TALLEST))
        self.name.setFocus()

    def description(self) -> Description:
        taxonomy = self._taxonomy
        old = taxonomy[self._class_id].description
        names = [Name(each.text.text(), each.language.currentData()) for each in self.translations]
        place = old.names.index(old.name(taxonomy.language))
        names.insert(place, Name(self.name.text(), self.language.currentData()))
        about = replace(
            self.edited(old, taxonomy.language), names=tuple(names), heading=self.heading.isChecked()
        )
        for kind, links in self.links.items():
            about = with_links(taxonomy, about, kind, links.classes)
        return about

    def _translate(self, name: Name) -> QLineEdit:
        # Where the project shows one language, that decides which name is displayed.
        line = _Translation(name, None if self._taxonomy.language else self._display)
        self.translations.append(line)
        self._translations.addWidget(line)
        order_tabs(self)
        return line.text

    def _display(self, other: _Translation) -> None:
        text, code = self.name.text(), self.language.currentData()
        for field, box, new_text, new_code in (
            (self.name, self.language, other.text.text(), other.language.currentData()),
            (other.text, other.language, text, code),
        ):
            if box.findData(new_code) < 0:
                box.addItem(language_name(new_code), new_code)
            field.setText(new_text)
            box.setCurrentIndex(box.findData(new_code))

    def _propose(self) -> None:
        def failed(error: Exception) -> None:
            if isinstance(error, TaxonomistError):
                self.complain(str(error))
            else:
                self._session.fail(error)

        work = partial(self._session.project.discovery.other_names, self._class_id, 12)
        self._job.start(tr("Reading the examples"), work, self._offer, failed)

    def _offer(self, phrases: list[str]) -> None:
        menu, typed = QMenu(self), self.other_names.toPlainText().splitlines()
        for each in phrases:
            if each not in typed:
                menu.addAction(menu_text(each), partial(self.other_names.appendPlainText, each))
        if menu.isEmpty():
            self.complain(tr("The examples have no phrase in common that sets them apart."))
        else:
            menu.popup(self.propose.mapToGlobal(self.propose.rect().bottomLeft()))
