# What PyInstaller puts into the bundle. `python3 run.py bundle` runs it.
import sysconfig
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

WITH_DATA = ("taxonomist", "qtawesome", "stopwordsiso", "chardet", "typst", "anydoc")
LOADED_BY_NAME = ("taxonomist", "loky", "anydoc", "chardet", "msgspec", "rich")

analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    # The metadata holds the version, and the licence of each library.
    datas=[*(file for name in WITH_DATA for file in collect_data_files(name))]
    + copy_metadata("taxonomist", recursive=True)
    + copy_metadata("aiohttp", recursive=True),
    hiddenimports=[module for name in LOADED_BY_NAME for module in collect_submodules(name)]
    + [each.name.partition(".")[0] for each in Path(sysconfig.get_path("platlib")).glob("*__mypyc*")],
    # readline is under the GPL, and nothing here needs it.
    excludes=["readline", "tkinter"],
    # numba keeps what it has compiled by the name of the source file.
    module_collection_mode={f"taxonomist.{name}": "py" for name in ("features", "learning", "evaluation")},
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="taxonomist")
COLLECT(program, analysis.binaries, analysis.datas, name="taxonomist")
