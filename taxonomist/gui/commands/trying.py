"""Trying the classifier on a text from outside the project."""

from taxonomist.gui.actions import Action, has_classes
from taxonomist.gui.dialogs.trying import TryDialog
from taxonomist.gui.words import tr

ACTIONS = (
    Action(
        "try_text",
        tr("Try a te&xt…"),
        "tools",
        lambda session: TryDialog(session).ask(),
        shortcut="Ctrl+Shift+T",
        icon="text-box-search-outline",
        explanation=tr("See which classes a text would be given, without adding it"),
        enabled=has_classes,
    ),
)
