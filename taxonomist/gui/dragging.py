"""What a drag inside the window carries. Other programs are offered nothing."""

from PySide6.QtCore import QByteArray, QMimeData, Qt
from PySide6.QtGui import QDropEvent

from taxonomist.core.arrays import Ints


class _Carried(QMimeData):
    def __init__(self) -> None:
        super().__init__()
        self.setData("application/x-taxonomist", QByteArray())


class DraggedDocuments(_Carried):
    def __init__(self, documents: Ints, source: int) -> None:
        """`source` is the class that they would leave, or `ROOT`."""
        super().__init__()
        self.documents, self.source = documents, source


class DraggedClasses(_Carried):
    def __init__(self, classes: list[int]) -> None:
        super().__init__()
        self.classes = classes


def adds(event: QDropEvent) -> bool:
    """Ctrl, or Option as on a Mac."""
    return bool(event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier))
