"""Making the program known to a Linux desktop."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from taxonomist.cli.common import remark, say
from taxonomist.core.errors import FileError, RefusedError
from taxonomist.project.resources import RESOURCES

commands = typer.Typer()

_PLACES = {
    "desktop/taxonomist.desktop": "applications",
    "desktop/taxonomist.xml": "mime/packages",
    "icons/taxonomist.svg": "icons/hicolor/scalable/apps",
}
_INDEXERS = {"update-mime-database": "mime", "update-desktop-database": "applications"}


@commands.command()
def register(
    remove: Annotated[bool, typer.Option("--remove", help="Take it out of the menu again.")] = False,
) -> None:
    """Add Taxonomist to your desktop's menu, and open .taxo files with it. For Linux."""
    import platformdirs

    if sys.platform in ("win32", "darwin"):
        raise RefusedError("Only Linux desktops can be told of Taxonomist in this way.")
    data = platformdirs.user_data_path()
    for source, folder in _PLACES.items():
        target = data / folder / Path(source).name
        try:
            if remove:
                target.unlink(missing_ok=True)
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                content = (RESOURCES / source).read_text("utf-8")
                target.write_text(content.replace("Exec=taxonomist", f"Exec={_this_program()}"), "utf-8")
        except OSError as error:
            raise FileError(f"{target}: cannot be written ({error.strerror}).") from error
    _update_indexes(data)
    say(
        "Taxonomist is no longer in the menu."
        if remove
        else "Taxonomist is in the menu, and opens .taxo files."
    )


def _this_program() -> str:
    """Quoted as a desktop entry wants: for the command, and then once more for the file."""
    program = re.sub(r'["`$\\]', r"\\\g<0>", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    # -P: Python files beside a project must not be taken for modules.
    return f'"{program}"' if getattr(sys, "frozen", False) else f'"{program}" -P -m taxonomist'


def _update_indexes(data: Path) -> None:
    # The system's programs must not load a bundle's libraries.
    environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    for program, folder in _INDEXERS.items():
        if not shutil.which(program):
            remark(f"{program} is not installed, so the desktop may not know what opens .taxo files.")
        elif (data / folder).is_dir():
            subprocess.run([program, data / folder], env=environment, capture_output=True, check=False)
