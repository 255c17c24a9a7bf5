"""Runs pdb with a file on the program's stdin, and the terminal on its own.

The arguments are the file, the script, and the script's arguments. The two
swap descriptor 0 and not only `sys.stdin`, since solutions use `open(0)`.
"""

import gc
import os
import pdb
import sys
from types import FrameType
from typing import Any, Optional

CASE = os.path.abspath(sys.argv.pop(1))
TERMINAL = os.dup(0)
STREAMS = sys.stdin, sys.stdout


def give_case() -> None:
    # A file object of the last run would close descriptor 0 at some time.
    sys.stdin, sys.stdout = STREAMS
    gc.collect()
    case = os.open(CASE, os.O_RDONLY)
    if case != 0:
        os.dup2(case, 0)
        os.close(case)
    sys.stdin = open(0, closefd=False)


class Debugger(pdb.Pdb):
    def run(self, *arguments: Any, **options: Any) -> None:
        """Starts the script, at first and after each `run`."""
        give_case()
        super().run(*arguments, **options)

    def interaction(self, frame: Optional[FrameType], error: Any) -> None:
        """After a crash, older versions fail on `run` and ignore `quit`."""
        if frame is not None:
            super().interaction(frame, error)
            return
        try:
            super().interaction(frame, error)
        except pdb.Restart:
            return
        if self.quitting:
            sys.exit()

    def cmdloop(self, intro: Optional[Any] = None) -> None:
        """Reads commands until one of them lets the script go on."""
        streams = sys.stdin, sys.stdout
        try:
            case = os.dup(0)
        except OSError:
            case = os.open(os.devnull, os.O_RDONLY)
        os.dup2(TERMINAL, 0)
        sys.stdin, sys.stdout = STREAMS
        try:
            super().cmdloop(intro)
        finally:
            sys.stdin, sys.stdout = streams
            if case != 0:
                os.dup2(case, 0)
                os.close(case)


# Both `main` and `breakpoint()` make their debugger from this name.
vars(pdb)["Pdb"] = Debugger
vars(pdb)["main"]()
