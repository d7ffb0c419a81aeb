"""Clocks and tables for the timing benchmarks."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_bytes: int = 0
    """Known only for a process of its own."""

    def __str__(self):
        memory = f", {self.peak_bytes / 1e6:,.0f} MB" if self.peak_bytes else ""
        return f"{self.seconds:.2f} s ({self.processor_seconds:.2f} s of CPU{memory})"


def timed(function, *arguments):
    start, processor_start = time.perf_counter(), time.process_time()
    function(*arguments)
    return Timing(time.perf_counter() - start, time.process_time() - processor_start)


def timed_python(*arguments):
    """A new Python process, from its start to its end. It keeps bytecode, as an installed program does."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env=environment,
        )
        _, status, used = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{arguments} failed: {errors.read().decode()[-2000:]}")
    return Timing(seconds, used.ru_utime + used.ru_stime, peak_bytes(used))


def timed_command(*arguments):
    return timed_python("-m", "taxonomist", *arguments)


def peak_bytes(usage):
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def print_table(header, rows):
    """Each row is printed as it comes."""
    print_row(header)
    print_row(["---"] * len(header))
    for row in rows:
        print_row(row)
    print()


def print_row(cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
