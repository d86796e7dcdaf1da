"""Runs the compiler, or a compiled answer, inside bubblewrap and within limits."""

import errno
import os
import platform
import shutil
import signal
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from course_tools.marking.course import MarkingError
from course_tools.paths import ENV

MB = 1 << 20
# A busy machine must not fail a right answer, so processor time is what counts. The clock catches sleepers.
CLOCK_FACTOR = 5
SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64")
# For each processor: its seccomp id, and the numbers of clone, clone3, fork and vfork.
PROCESS_CALLS = {"x86_64": (0xC000003E, (56, 435, 57, 58)), "aarch64": (0xC00000B7, (220, 435))}


@dataclass(frozen=True)
class Limits:
    """What one process may use."""

    seconds: int
    memory_mb: int
    output_mb: int
    may_start_processes: bool


@dataclass(frozen=True)
class Ended:
    """How a command ended: `problem` completes "It ...", and is empty on success."""

    problem: str
    output: str
    """The start of what it printed."""


def _no_new_processes() -> bytes:
    """A seccomp filter for bubblewrap. A limit on the number of processes would not bind a teacher who is root."""
    architecture, calls = PROCESS_CALLS[platform.machine()]
    load, if_equal, if_at_least, answer = 0x20, 0x15, 0x35, 0x06
    allow, refuse, x32_calls = (answer, 0, 0, 0x7FFF0000), (answer, 0, 0, 0x50000 | errno.EPERM), 0x40000000
    steps = [(load, 0, 0, 4), (if_equal, 1, 0, architecture), refuse]
    steps += [(load, 0, 0, 0), (if_at_least, 0, 1, x32_calls), refuse]
    for call in calls:
        steps += [(if_equal, 0, 1, call), refuse]
    return b"".join(struct.pack("HBBI", *step) for step in [*steps, allow])


def _problem(status: int, output: str, limits: Limits) -> str:
    # bubblewrap reports a signal as a shell does.
    stopped_by = -status if status < 0 else status - 128
    if stopped_by in (signal.SIGXCPU, signal.SIGKILL):
        return f"ran for more than {limits.seconds} s. Look for a loop that never ends"
    if stopped_by == signal.SIGXFSZ:
        return f"wrote more than {limits.output_mb} MB"
    if stopped_by == signal.SIGABRT and "memory allocation of" in output:
        return f"asked for more than {limits.memory_mb} MB of memory"
    if stopped_by in (signal.SIGABRT, signal.SIGSEGV):
        return "crashed. Look for a function that calls itself without end"
    return "failed" if status else ""


class Sandbox:
    """Shows a command the toolchain and the paths that it is given, and nothing else of the machine."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        if not (prlimit := shutil.which("prlimit")):
            raise MarkingError("Marking needs `prlimit`. Install your system's util-linux package.")
        self._prlimit = prlimit

    def _walls(self, folder: Path, readable: list[Path], writable: list[Path]) -> list[str]:
        walls = ["bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent"]
        walls += ["--cap-drop", "ALL"]
        for path in SYSTEM_LIBRARIES:
            walls += ["--ro-bind-try", path, path]
        for option, paths in (("--ro-bind", [ENV, *readable]), ("--bind", writable)):
            walls += [word for path in paths for word in (option, str(path), str(path))]
        return [*walls, "--chdir", str(folder)]

    def run(
        self,
        command: list[str],
        limits: Limits,
        *,
        folder: Path,
        readable: list[Path],
        writable: list[Path],
        stdin: str,
    ) -> Ended:
        """Runs `command` in `folder`, which must be among the paths that it may read or write."""
        bounds = [f"--cpu={limits.seconds}:{limits.seconds + 1}", f"--as={limits.memory_mb * MB}"]
        bounds += [f"--fsize={limits.output_mb * MB}", "--core=0"]
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as rules:
            if self.enabled:
                walls = self._walls(folder, readable, writable)
                if limits.may_start_processes:
                    # The compiler finds its own libraries through /proc.
                    walls += ["--proc", "/proc", "--remount-ro", "/proc", "--ro-bind", os.devnull, os.devnull]
                else:
                    os.pwrite(rules.fileno(), _no_new_processes(), 0)
                    walls += ["--seccomp", str(rules.fileno())]
                command = [*walls, "--remount-ro", "/", "--", *command]
            process = subprocess.Popen(
                [self._prlimit, *bounds, "--", *command],
                cwd=folder,
                env={"PATH": str(ENV / "bin"), "TMPDIR": str(folder)},
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                pass_fds=[rules.fileno()],
                # Away from the terminal, so that Ctrl-C cannot be taken for the answer's own crash.
                start_new_session=True,
            )
            try:
                process.communicate(stdin.encode(), timeout=CLOCK_FACTOR * limits.seconds)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
            printed = os.pread(output.fileno(), 20_000, 0).decode(errors="replace")
        return Ended(_problem(process.returncode, printed, limits), printed)
