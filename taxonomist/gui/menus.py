"""The menu bar, built from the declared actions."""

import re
from collections.abc import Iterable, Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from taxonomist.gui import registry


def build_menus(bar: QMenuBar, commands: Mapping[str, QAction]) -> dict[str, QMenu]:
    menus: dict[str, QMenu] = {key: bar.addMenu(title) for key, title in registry.MENUS.items()}
    for topic in registry.TOPICS:
        begun = set()
        for declared in topic.ACTIONS:
            top, title = registry.SUBMENUS.get(declared.menu, (declared.menu, ""))
            if top not in begun and not menus[top].isEmpty():
                menus[top].addSeparator()
            begun.add(top)
            if declared.menu not in menus:
                menus[declared.menu] = menus[top].addMenu(title)
            menus[declared.menu].addAction(commands[declared.key])
    return menus


def share_out_letters(actions: Iterable[QAction]) -> None:
    """Gives each item of a menu its own underlined letter, in any language: the one it asks for, if free."""
    taken: set[str] = set()
    without = []
    for action in actions:
        asked = re.search(r"&([^&])", action.text().replace("&&", ""))
        if asked and asked[1].lower() not in taken:
            taken.add(asked[1].lower())
        elif action.text():
            without.append(action)
    for action in without:
        text = re.sub(r"&(.)", lambda found: "&&" if found[1] == "&" else found[1], action.text())
        letters = [*re.finditer(r"\b\w", text), *re.finditer(r"\w", text)]
        if free := next((each for each in letters if each[0].lower() not in taken), None):
            taken.add(free[0].lower())
            text = f"{text[: free.start()]}&{text[free.start() :]}"
        action.setText(text)
