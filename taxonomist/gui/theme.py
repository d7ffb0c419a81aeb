"""The light and the dark look, and the icons."""

from dataclasses import asdict, dataclass
from functools import cache

import qtawesome
from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from taxonomist.project.resources import RESOURCES


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    base: str
    text: str
    muted: str
    faint: str
    line: str
    hover: str
    selected: str
    accent: str
    on_accent: str
    confirmed: str
    rejected: str
    suggested: str
    notice: str


# fmt: off
LIGHT = Colours(
    window="#f4f5f7", base="#ffffff", text="#1d2430", muted="#5d6776", faint="#a3abb7", line="#dde1e7",
    hover="#eceff3", selected="#dee9fb", accent="#2b62c9", on_accent="#ffffff",
    confirmed="#1c7347", rejected="#b53a34", suggested="#935d00", notice="#fdf4de",
)
DARK = Colours(
    window="#1b1e24", base="#23272e", text="#e5e8ed", muted="#a0a9b7", faint="#636c7a", line="#373d47",
    hover="#2d323b", selected="#2b3d5c", accent="#7eaaf8", on_accent="#101828",
    confirmed="#6bcf9b", rejected="#f29089", suggested="#e8b85f", notice="#3a3322",
)
# fmt: on

_ICON_GREY = "#7b8595"
"""Legible on both looks, so that icons outlive a change between them."""
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def chosen_look() -> str:
    """One of "system", "light" and "dark"."""
    return str(QSettings().value("look", "system"))


def choose_look(look: str) -> None:
    QSettings().setValue("look", look)
    QGuiApplication.styleHints().setColorScheme(_SCHEMES.get(look, Qt.ColorScheme.Unknown))
    apply_look()


def apply_look() -> None:
    scheme = _SCHEMES.get(chosen_look(), QGuiApplication.styleHints().colorScheme())
    look = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    sheet = (RESOURCES / "window.qss").read_text("utf-8")
    sheet = sheet.replace("@icons/", f"{RESOURCES.as_posix()}/icons/")
    for name, value in asdict(look).items():
        sheet = sheet.replace(f"@{name};", f"{value};")
    application.setPalette(_palette(look))
    application.setStyleSheet(sheet)


def _palette(look: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(look.base), QColor(look.window))
    inks = (role.WindowText, role.Text, role.ButtonText)
    for colour, roles in (
        (look.base, (role.Base, role.ToolTipBase)),
        (look.window, (role.AlternateBase,)),
        (look.text, (*inks, role.ToolTipText)),
        (look.muted, (role.PlaceholderText,)),
        (look.accent, (role.Highlight, role.Accent, role.Link)),
        (look.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(look.faint))
    return palette


@cache
def glyph(name: str, colour: str, size: int, ratio: float) -> QPixmap:
    """A Material Design icon, drawn once: qtawesome would otherwise draw it in Python at every paint."""
    drawn = qtawesome.icon(f"mdi6.{name}", color=colour)
    pixmap: QPixmap = drawn.pixmap(QSize(size, size), ratio)
    return pixmap


@cache
def icon(name: str) -> QIcon:
    made = QIcon()
    for size in (16, 18, 36):
        made.addPixmap(glyph(name, _ICON_GREY, size, 1.0))
        made.addPixmap(glyph(name, "#60" + _ICON_GREY[1:], size, 1.0), QIcon.Mode.Disabled)
    return made


def application_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "taxonomist.svg"))
