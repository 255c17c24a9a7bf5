"""Runs one script again and again, each time in a fork of this interpreter.

The launcher's `warm` module describes the messages. It must work on Python 3.6
and on PyPy. Every page that a fork touches costs time, so the parent does what
it can, and little is imported.
"""
import sys

# The working folder must not supply modules.
HAS_SCRIPT_FOLDER = sys.path[:1] == [""]
del sys.path[:HAS_SCRIPT_FOLDER]
LOADED_AT_START = set(sys.modules)

import _socket  # noqa: E402
import atexit  # noqa: E402
import gc  # noqa: E402
import os  # noqa: E402
import resource  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Callable, Set

# Importing these early changes nothing that a script can depend on.
PRELOADED = set("""
    abc argparse array bisect cmath collections collections.abc contextlib copy
    dataclasses datetime decimal enum fractions functools graphlib hashlib
    heapq io itertools json math mmap numbers operator pathlib pprint queue
    random re statistics string struct textwrap threading time traceback types
    typing
""".split())
# Apple's numerical libraries do not survive a fork.
if sys.platform == "linux":
    PRELOADED |= {"numpy", "numpy.random"}
SEPARATORS = str.maketrans(",;:", "   ")
LANDLOCK_RESTRICT_SELF = 446
PR_SET_PDEATHSIG = 1
SIGKILL = 9
LONGEST_REQUEST = 4096
CAN_FREEZE = sys.implementation.name == "cpython" and hasattr(gc, "freeze")


def names_in(code: "CodeType") -> "Set[str]":
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= names_in(constant)
    return names


def preload(imported: "Set[str]", names: "Set[str]") -> None:
    wanted = imported & PRELOADED
    if "numpy" in wanted and "random" in names:
        wanted.add("numpy.random")
    for name in sorted(wanted):
        try:
            __import__(name)
        except ImportError:
            pass


def modules_in(folder: str) -> "Set[str]":
    try:
        return {name.split(".")[0] for name in os.listdir(folder)}
    except OSError:
        return set()


def may_show_hashes(text: str, names: "Set[str]") -> bool:
    """Whether the script may have sets, whose order all forks share."""
    makers = {"set", "frozenset", "hash", "id", "keys", "items"}
    braces = text.split("{")[1:]
    has_display = any(not rest.startswith("}") for rest in braces)
    return has_display or bool(names & makers)


def confiner() -> "Callable[[int], None]":
    """A Landlock domain of its own keeps a run from this process."""
    if sys.platform != "linux":
        return lambda ruleset: None
    import ctypes
    libc = ctypes.CDLL(None)
    syscall, prctl = libc.syscall, libc.prctl

    def confine(ruleset: int) -> None:
        prctl(PR_SET_PDEATHSIG, SIGKILL)
        if ruleset >= 0:
            if syscall(LANDLOCK_RESTRICT_SELF, ruleset, 0) != 0:
                os.abort()
            os.close(ruleset)
    return confine


def prepare(script: str) -> "tuple[CodeType, bool]":
    """Gives the script's code, and whether its output may show hashes."""
    with open(script, "rb") as file:
        source = file.read()
    code = compile(source, script, "exec", dont_inherit=True)
    text, names = source.decode("latin-1"), names_in(code)
    lines = " ".join(line for line in text.splitlines() if "import" in line)
    imported = names.intersection(lines.translate(SEPARATORS).split())
    preload(imported, names)
    folder = os.path.dirname(os.path.realpath(script))
    neighbours = modules_in(folder) if HAS_SCRIPT_FOLDER else set()
    if neighbours & (set(sys.modules) - LOADED_AT_START):
        sys.exit("a file beside the script hides a module")
    sys.path[:0] = [folder] if HAS_SCRIPT_FOLDER else []
    has_helpers = bool(imported & neighbours)
    return code, has_helpers or may_show_hashes(text, names)


def make_main(script: str) -> None:
    main = type(sys)("__main__")
    vars(main).update(__file__=script, __cached__=None, __annotations__={},
                      __builtins__=sys.modules["builtins"])
    sys.modules["__main__"] = main


def serve(requests: "_socket.socket", reports: int, script: str) -> None:
    """Returns only in a fork, which is then ready to be the script."""
    room = _socket.CMSG_SPACE(16)
    while True:
        request, attached, _, _ = requests.recvmsg(LONGEST_REQUEST, room)
        if not request:
            os._exit(0)
        seconds, folder, *args = request.split(b"\0")
        fds = memoryview(attached[0][2]).cast("i").tolist()
        for target in range(3):
            os.dup2(fds[target], target)
            os.close(fds[target])
        ruleset = fds[3] if len(fds) > 3 else -1
        os.chdir(folder)
        sys.argv[:] = [script] + [os.fsdecode(arg) for arg in args]
        cpu_limit = (int(seconds), int(seconds))
        child = os.fork()
        if child == 0:
            requests.close()
            os.close(reports)
            os.setpgid(0, 0)
            resource.setrlimit(resource.RLIMIT_CPU, cpu_limit)
            CONFINE(ruleset)
            return
        if ruleset >= 0:
            os.close(ruleset)
        _, status, usage = os.wait4(child, 0)
        ending = -(status & 0x7f) or status >> 8
        os.write(reports, b"%d %d\n" % (ending, usage.ru_maxrss))


def reseed() -> None:
    if "random" in sys.modules and not hasattr(os, "register_at_fork"):
        sys.modules["random"].seed()
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def has_finalisers() -> bool:
    """Of the objects that the run has made; an open file is one."""
    kinds = set(map(type, gc.get_objects()))
    return any(hasattr(kind, "__del__") for kind in kinds)


def leave(status: object) -> None:
    """Takes CPython's own steps, but frees only what the run has made."""
    if not CAN_FREEZE or not isinstance(status, int):
        sys.exit(status)  # type: ignore[arg-type]
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    if has_finalisers():
        gc.collect()
        sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
        sys.stderr = sys.__stderr__
        del sys.modules["__main__"]
        gc.collect()
        if has_finalisers():
            sys.exit(status)
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream is not None and not stream.closed:
            stream.flush()
    os._exit(status & 0xff)


# Keeps these globals alive once the script is `__main__`.
HOST = sys.modules["__main__"]
CONFINE = confiner()
REQUESTS = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0,
                          int(sys.argv[1]))
REPORTS, SCRIPT = int(sys.argv[2]), sys.argv[3]
CODE, SHOWS_HASHES = prepare(SCRIPT)
flush()
if CAN_FREEZE:
    gc.freeze()
make_main(SCRIPT)
os.write(REPORTS, b"%d 0\n" % SHOWS_HASHES)
serve(REQUESTS, REPORTS, SCRIPT)
reseed()
STATUS: object = 0
try:
    exec(CODE, vars(sys.modules["__main__"]))
except SystemExit as ending:
    STATUS = 0 if ending.code is None else ending.code
except BaseException as error:
    # The first frame is ours.
    error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error, error.__traceback__)
    STATUS = 1
leave(STATUS)
