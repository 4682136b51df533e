"""Runs a command with its output discarded, and prints its exit status and its largest process's peak megabytes.

    python benchmarks/peak.py COMMAND...

A new process starts with its parent's peak, so a benchmark that holds a corpus measures through this small one.
"""

import os
import sys


def megabytes(usage):
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    _, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence), 0)
    print(os.waitstatus_to_exitcode(status), megabytes(usage))
