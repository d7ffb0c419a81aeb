"""Running the classifier, and its settings."""

from taxonomist.gui.actions import Action
from taxonomist.gui.dialogs.settings import SettingsDialog
from taxonomist.gui.session import Session
from taxonomist.gui.words import tr


def classify(session: Session) -> None:
    session.live.classify()


def toggle_automatic(session: Session) -> None:
    wanted = not session.project.settings.classify_automatically
    session.write(lambda: session.project.configure(classify_automatically=wanted))


def edit_settings(session: Session) -> None:
    dialog = SettingsDialog(session)

    def store() -> None:
        values = dialog.values()
        session.write(lambda: session.project.configure(**values))

    dialog.ask(store)


ACTIONS = (
    Action(
        "classify",
        tr("&Classify now"),
        "tools",
        classify,
        shortcut="F5",
        icon="lightbulb-on-outline",
        short_text=tr("Classify"),
        explanation=tr("Bring every ranking and figure up to date"),
    ),
    Action(
        "automatic",
        tr("Classify after &each decision"),
        "tools",
        toggle_automatic,
        checked=lambda session: session.project.settings.classify_automatically,
    ),
    Action(
        "settings", tr("Project &settings…"), "edit", edit_settings, shortcut="Ctrl+,", icon="cog-outline"
    ),
)
