"""Runs a command, and writes what its whole process tree used: usage.py REPORT COMMAND..."""

import ctypes
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36


def main() -> int:
    report, *command = sys.argv[1:]
    # A process that outlives its parent comes to this one, and so is counted too.
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        raise OSError("can't adopt the command's orphans")
    started = time.perf_counter()
    status = subprocess.call(command)
    wall = time.perf_counter() - started
    try:
        while True:
            os.wait()
    except ChildProcessError:
        pass
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    usage = {"cpu": used.ru_utime + used.ru_stime, "wall": wall, "megabytes": used.ru_maxrss / 1024}
    Path(report).write_text(json.dumps(usage))
    return status


if __name__ == "__main__":
    sys.exit(main())
