"""The front door to one project file."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from taxonomist.core.arrays import distinct
from taxonomist.core.changes import Change
from taxonomist.core.deciding import contradictions
from taxonomist.core.documents import Filing
from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.languages import language_code
from taxonomist.core.progress import Progress
from taxonomist.core.records import Record
from taxonomist.core.settings import Settings
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import counted
from taxonomist.features import consent
from taxonomist.project.classes import Classes
from taxonomist.project.classifier import Classifier
from taxonomist.project.colleague.merging import Colleague
from taxonomist.project.cutoffs import Cutoffs
from taxonomist.project.decisions import Decider
from taxonomist.project.discovery import Discovery
from taxonomist.project.documents import Documents
from taxonomist.project.duplicates import Duplicates
from taxonomist.project.editions import Editions
from taxonomist.project.explaining import Explainer
from taxonomist.project.exporting import Exporter
from taxonomist.project.figures import Figures
from taxonomist.project.health import Health
from taxonomist.project.importing import Importer
from taxonomist.project.keeper import Keeper
from taxonomist.project.live import LiveLoop, LiveStatus
from taxonomist.project.methods import Methods
from taxonomist.project.report import write_report
from taxonomist.project.reshaping import Reshaper
from taxonomist.project.resources import RESOURCES
from taxonomist.project.review import Review
from taxonomist.project.rules import Rules
from taxonomist.project.spot_checks import SpotChecks
from taxonomist.project.suggesting import Suggester
from taxonomist.project.views import Views
from taxonomist.store.backups import back_up
from taxonomist.store.database import Database
from taxonomist.store.inspection import Info, count
from taxonomist.store.shelf import Backup
from taxonomist.store.store import Store


class Project:
    """Every action is stored at once, as one undo step. Methods may be called from any thread."""

    def __init__(self, path: Path | str, author: str = "") -> None:
        """Opens a project. `author` is recorded with each decision, and defaults to the login name."""
        store = self._store = Store(Path(path), author)
        self.documents = Documents(store)
        self.classes = Classes(store)
        self.decisions = Decider(store, self.documents)
        self.classifier = Classifier(store, self.documents)
        self.figures = Figures(store, self.classifier)
        self.cutoffs = Cutoffs(store, self.classes, self.figures)
        self.spot_checks = SpotChecks(store, self.documents, self.classifier)
        self.review = Review(store, self.classifier)
        self.explainer = Explainer(store, self.documents, self.classifier)
        self.duplicates = Duplicates(store, self.documents)
        self.discovery = Discovery(store, self.documents, self.classifier)
        self.reshape = Reshaper(store)
        self.health = Health(self.discovery, self.classifier, self.figures)
        self.colleague = Colleague(store)
        self.views = Views(store, self.documents)
        self.rules = Rules(store, self.documents, self.classifier)
        self.methods = Methods(store, self.documents, self.classifier)
        self.importer = Importer(store)
        self.editions = Editions(store)
        self.exporter = Exporter(store, self.documents, self.classifier)
        self.suggester = Suggester(store, self.classifier)
        self._keeper = Keeper(store)
        self._live: LiveLoop | None = None

    @classmethod
    def create(
        cls,
        path: Path | str,
        *,
        language: str = "",
        single_label: bool = False,
        words_only: bool = False,
        sample: bool = False,
    ) -> Self:
        """With `sample`, it holds a small invented catalogue, a few of whose records are confirmed."""
        language = language_code(language)
        Database.create(Path(path))
        project = cls(path)
        project.configure(language=language, single_label=single_label, words_only=words_only)
        if sample:
            project.editions.apply(project.editions.read(RESOURCES / "sample" / "classes.csv"))
            project.importer.documents(RESOURCES / "sample" / "documents.jsonl")
        project._store.forget_undo()
        return project

    @property
    def path(self) -> Path:
        return self._store.database.path

    @property
    def taxonomy(self) -> Taxonomy:
        """A snapshot: ask again after a change."""
        return self._store.snapshot.taxonomy

    @property
    def labels(self) -> Labels:
        """A snapshot of the decisions and what they imply, such as each class's count."""
        return self._store.snapshot.labels

    @property
    def settings(self) -> Settings:
        return self._store.snapshot.settings

    def configure(self, **settings: Any) -> Change:
        """Changes the named fields of `Settings`. To name a sentence model is to agree to its use."""
        if (model := settings.get("sentence_model")) and Path(model).is_dir():
            settings["sentence_model"] = str(Path(model).resolve())
        with self._store.action("Change settings") as step:
            old, labels = step.before.settings, step.before.labels
            new = replace(old, **settings)
            new = replace(new, language=language_code(new.language))
            new.method.check()
            new.terms.check()
            if new.single_label and not old.single_label:
                filed = labels.decisions[labels.decisions.verdicts > 0]
                if several := len(
                    distinct(contradictions(labels.taxonomy, filed, single_label=True).documents)
                ):
                    raise RefusedError(
                        f"First choose one class for the {counted(several, 'document')} with several."
                    )
            if new != old:
                step.set_preference("settings", new)
            # Before the change is published, or the window would ask about the user's own choice.
            if "sentence_model" in settings:
                consent.allow(new.sentence_model)
            if settings.get("words_only") is False:
                consent.allow("")
        return step.change

    def info(self) -> Info:
        with self._store.read() as connection:
            return count(connection)

    def back_up(self, progress: Progress | None = None) -> Backup:
        """Makes a backup now, beside the automatic ones. It is never rotated away."""
        return back_up(self._store.database, "manual", progress or Progress())

    def classify(self, progress: Progress | None = None) -> None:
        """Returns when every feature and every class is up to date."""
        self.classifier.classify(progress)

    def suggest(self, text: str, title: str = "", top: int = 5) -> Filing:
        """The classes for a text from outside the project. `suggester` takes many texts, and files."""
        return self.suggester.texts([Record(title, text)], top)[0]

    def report(self, path: Path | str, overwrite: bool = False, progress: Progress | None = None) -> None:
        """Writes the taxonomy, counts, figures and plots to an .html or a .pdf file."""
        write_report(self, Path(path), overwrite, progress or Progress())

    def go_live(self, listener: Callable[[LiveStatus], None]) -> LiveLoop:
        """Classifies and backs up in the background from now on, so that no reading waits."""
        if self._live:
            self._live.close()
        self._live = LiveLoop(self._store, self.classifier, self.figures, listener)
        self._keeper.start(self._live.warn)
        return self._live

    def undo(self) -> Change:
        return self._store.undo()

    def redo(self) -> Change:
        return self._store.redo()

    @property
    def undo_label(self) -> str:
        """The action that `undo` would revert; empty if there is none."""
        return self._store.undo_label

    @property
    def redo_label(self) -> str:
        return self._store.redo_label

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        """`listener` hears of each stored change, on the thread that made it. It must not block."""
        self._store.listeners.append(listener)

    def refresh(self) -> Change:
        """Takes in what another window or the command line has changed. Cheap when nothing has."""
        self._keeper.look()
        return self._store.refresh()

    def close(self) -> None:
        if self._live:
            self._live.close()
        self._keeper.close()
        self._store.listeners.clear()
        self._store.database.close()

    def __repr__(self) -> str:
        return f"Project({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()
