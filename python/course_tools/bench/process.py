"""Build one of the programs in crates/studies, and measure a whole process."""

import os
import subprocess
import time
from dataclasses import dataclass

from course_tools.paths import BUILD, ROOT


@dataclass(frozen=True)
class Measured:
    output: str
    seconds: float
    processor_seconds: float
    megabytes: float


def study(name: str) -> str:
    """The path of the program, freshly built."""
    command = ["cargo", "build", "--quiet", "--locked", "--release", "-p", "studies", "--bin", name]
    subprocess.run(command, cwd=ROOT, check=True)
    return str(BUILD / "target/release" / name)


def measure(command: list[str]) -> Measured:
    """Runs the command, leaving OpenBLAS free to choose its best routines."""
    pinned = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
    environment = {name: value for name, value in os.environ.items() if name not in pinned}
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{' '.join(command)} failed with status {child.returncode}")
    seconds = time.perf_counter() - start
    return Measured(output, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
