"""A project's settings, when it is made and later."""

from typing import Any

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from taxonomist.core.languages import LANGUAGES
from taxonomist.core.settings import Settings
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label, button, row
from taxonomist.gui.words import tr


def language_name(code: str) -> str:
    language = QLocale.codeToLanguage(code)
    return code if language == QLocale.Language.AnyLanguage else QLocale.languageToString(language)


class LearningDialog(Dialog):
    """The settings that matter from the start."""

    def add_learning(self, settings: Settings, detected: str = "") -> None:
        self.language = QComboBox()
        told = tr("Tell from the documents")
        self.language.addItem(f"{told} ({language_name(detected)})" if detected else told, "")
        for code in sorted({*LANGUAGES, settings.language} - {""}, key=language_name):
            self.language.addItem(language_name(code), code)
        self.language.setCurrentIndex(self.language.findData(settings.language))
        self.add_field(tr("Language"), self.language)
        self.single_label = QCheckBox(tr("A document belongs in one class at most"))
        self.single_label.setChecked(settings.single_label)
        self.sentences = QCheckBox(tr("Read for meaning as well as for words"))
        self.sentences.setChecked(not settings.words_only)
        download = tr(
            "This finds much more from a few examples. For English documents, a small language model is "
            "downloaded once from Hugging Face. None of your text is sent. Unticked, nothing is downloaded."
        )
        self.form.addRow("", self.single_label)
        self.form.addRow("", self.sentences)
        self.form.addRow("", Label(download, "caption", wrap=True))

    def values(self) -> dict[str, Any]:
        return {
            "language": self.language.currentData(),
            "single_label": self.single_label.isChecked(),
            "words_only": not self.sentences.isChecked(),
        }


class SettingsDialog(LearningDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, tr("Project settings"), tr("Save"))
        settings, model = session.project.settings, session.project.classifier.model()
        known = model and not settings.language and len(session.project.documents)
        self.add_learning(settings, model.language if model and known else "")
        self.model = QLineEdit(settings.sentence_model, placeholderText=tr("The standard model, for English"))
        self._stored_model = self.model.text()
        browse = button(tr("Folder…"), self._browse)
        self.add_field(tr("Language model"), self.model, row(self.model, browse))
        note = tr("A Hugging Face name, or a folder with an ONNX sentence model, such as a multilingual one.")
        self.form.addRow("", Label(note, "caption", wrap=True))
        for each in (self.model, browse):
            each.setEnabled(self.sentences.isChecked())
            self.sentences.toggled.connect(each.setEnabled)
        self.setMinimumWidth(580)

    def values(self) -> dict[str, Any]:
        # To store a model's name is to agree to it, so someone else's choice is not passed back.
        model = self.model.text().strip()
        return super().values() | ({} if model == self._stored_model.strip() else {"sentence_model": model})

    def _browse(self) -> None:
        if folder := files.choose_folder(self, tr("The language model's folder")):
            self.model.setText(str(folder))
