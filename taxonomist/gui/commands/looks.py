"""Light or dark."""

from taxonomist.gui import theme
from taxonomist.gui.actions import WindowAction
from taxonomist.gui.words import tr


def _look(look: str, text: str) -> WindowAction:
    return WindowAction(
        f"look_{look}",
        text,
        "look",
        lambda _: theme.choose_look(look),
        checked=lambda: theme.chosen_look() == look,
    )


ACTIONS = (
    _look("system", tr("As the &system")),
    _look("light", tr("&Light")),
    _look("dark", tr("&Dark")),
)
