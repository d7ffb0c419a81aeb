"""The bundle's entry point. It also stands in for Python when a reader's process is started."""

import multiprocessing
import re
import runpy
import sys

from taxonomist.cli import main

_READER = "loky.backend.popen_loky_posix"
_TRACKER = re.compile(r"from loky\.backend\.resource_tracker import main; main\((\d+), \w+\)")

multiprocessing.freeze_support()
if sys.argv[1:3] == ["-m", _READER]:
    del sys.argv[1:3]
    runpy.run_module(_READER, run_name="__main__")
elif sys.argv[-2:-1] == ["-c"] and (tracker := _TRACKER.fullmatch(sys.argv[-1])):
    from loky.backend import resource_tracker

    resource_tracker.main(int(tracker[1]))
else:
    main()
