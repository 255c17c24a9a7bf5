"""After a signal or a panic, selects the innermost frame of the user's code.

gdb would show the library's function that raised the signal.
"""

import importlib
import os
from typing import Any

gdb: Any = importlib.import_module("gdb")

MOST_FRAMES = 200
VARIABLE = "CPJUDGE_SOURCE_FOLDER"
# A source that was built as a copy lies beside the program.
FOLDERS = [
    os.path.join(os.path.realpath(folder), "")
    for folder in (
        os.environ[VARIABLE],
        os.path.dirname(gdb.current_progspace().filename),
    )
]
# The user has set no breakpoint yet.
PANICS = {point.number for point in gdb.breakpoints() or ()}


def is_own(frame: Any) -> bool:
    table = frame.find_sal().symtab
    file = os.path.realpath(table.fullname()) if table else ""
    # In a home folder, the toolchains lie in hidden folders.
    return os.path.isfile(file) and any(
        file.startswith(folder) and os.sep + "." not in file[len(folder) - 1:]
        for folder in FOLDERS
    )


def select_own_frame(event: Any) -> None:
    points = getattr(event, "breakpoints", ())
    is_panic = any(it.is_valid() and it.number in PANICS for it in points)
    if not is_panic and not isinstance(event, gdb.SignalEvent):
        return
    frame = gdb.newest_frame()
    for depth in range(MOST_FRAMES):
        if frame is None:
            return
        if is_own(frame):
            if depth > 0:
                frame.select()
                gdb.execute("frame")
            return
        frame = frame.older()


gdb.execute("unset environment " + VARIABLE)
gdb.events.stop.connect(select_own_frame)
