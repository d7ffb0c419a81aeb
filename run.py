#!/usr/bin/env python3
"""Runs Taxonomist from a checkout, first installing whatever is missing.

python3 run.py              opens the window
python3 run.py test         runs the tests
python3 run.py bundle       builds a program that needs no Python, in dist or in a folder that you name
python3 run.py COMMAND ...  runs a command, such as --help
"""

import ctypes
import hashlib
import importlib.util
import os
import platform
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

INSTALLERS = {
    "apt-get": [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends"]],
    "dnf": [["dnf", "install", "-y"]],
    "pacman": [["pacman", "-S", "--needed", "--noconfirm"]],
}

# What Qt's wheel loads from the system, and its package under each of INSTALLERS.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
}
FONT = ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")
VENV_MODULE = (f"python3.{sys.version_info.minor}-venv", "python3-pip", "python-pip")
# For the tests of the window on X11.
TEST_PROGRAMS = {
    "Xvfb": ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
    "xdotool": ("xdotool", "xdotool", "xdotool"),
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(testing: bool) -> list[tuple[str, str, str]]:
    missing = [packages for library, packages in LIBRARIES.items() if not loads(library)]
    missing += [packages for name, packages in TEST_PROGRAMS.items() if testing and not shutil.which(name)]
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing.append(FONT)
    if not importlib.util.find_spec("ensurepip"):
        missing.append(VENV_MODULE)
    return missing


def install_system_packages(missing: list[tuple[str, str, str]]) -> None:
    installer = next(filter(shutil.which, INSTALLERS), None)
    names = sorted({packages[list(INSTALLERS).index(installer or "apt-get")] for packages in missing})
    if installer is None:
        print("Qt needs your system's equivalents of these Debian packages:", *names, file=sys.stderr)
        return
    sudo = ["sudo"] if os.geteuid() else []
    commands = [[*sudo, *command] for command in INSTALLERS[installer]]
    commands[-1] += names
    print("System packages are missing. This installs them:", *map(shlex.join, commands), sep="\n  ")
    if sudo and not (sys.stdin.isatty() and input("Run that now? [y/N] ").lower().startswith("y")):
        print("Going on without them.", file=sys.stderr)
        return
    for command in commands:
        subprocess.run(command, check=True, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})


def install_python_packages(testing: bool) -> None:
    """Only when the environment is new, or pyproject.toml has changed."""
    stamp = ENVIRONMENT / ("installed-dev" if testing else "installed")
    wanted = hashlib.sha256((CHECKOUT / "pyproject.toml").read_bytes() + bytes(CHECKOUT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    target = ".[dev]" if testing else ".[server]"
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], check=True, cwd=CHECKOUT
    )
    stamp.write_text(wanted)


def bundle(folder: Path) -> None:
    """In an environment of its own, so that no development tool ends up inside."""
    if sys.platform != "linux":
        sys.exit("The bundle can be built only on Linux.")
    with tempfile.TemporaryDirectory() as name:
        work, python = Path(name), Path(name, "environment/bin/python")
        places = ["--workpath", work / "build", "--distpath", work / "dist"]
        for command in (
            [sys.executable, "-m", "venv", work / "environment"],
            [python, "-m", "pip", "install", "--quiet", "--no-compile", f"{CHECKOUT}[bundle]"],
            [python, "-m", "PyInstaller", "--log-level=WARN", *places, CHECKOUT / ".ci/bundle.spec"],
        ):
            subprocess.run(list(map(str, command)), check=True, cwd=work)
        target = folder.resolve() / f"taxonomist-linux-{platform.machine()}"
        print("Built", shutil.make_archive(str(target), "gztar", work / "dist", "taxonomist"))


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Taxonomist needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    try:
        if sys.platform == "linux" and (missing := missing_packages(testing)):
            install_system_packages(missing)
        if arguments[:1] == ["bundle"]:
            bundle(Path(arguments[1]) if arguments[1:] else CHECKOUT / "dist")
            return 0
        install_python_packages(testing)
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        sys.exit(f"Installing failed: {error}")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=CHECKOUT)
    # Ctrl+C reaches the program too, and it is left to end in its own time.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([PYTHON, "-P", "-m", "taxonomist", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
