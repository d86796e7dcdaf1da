"""Compiling a single Rust file against the library, without a Cargo project around it."""

import functools
import json
import os
import subprocess
from pathlib import Path

from course_tools.paths import ENV, ROOT


@functools.cache
def _library() -> Path:
    """Brings the release build of `classroom` up to date, and returns its archive."""
    command = ["cargo", "build", "--locked", "--release", "--package", "classroom"]
    built = subprocess.run(
        [*command, "--message-format=json-render-diagnostics", "--quiet"], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )
    if built.returncode:
        raise SystemExit("The library does not compile. Mend the errors above, then try again.")
    messages = [json.loads(line) for line in built.stdout.splitlines()]
    artifact = next(m for m in messages if m["reason"] == "compiler-artifact" and m["target"]["name"] == "classroom")
    return Path(artifact["filenames"][0])


def arguments() -> list[str]:
    """The rustc command, less the source file, the output and the optimisation level."""
    library = _library()
    return [
        str(ENV / "bin/rustc"),
        "--edition=2024",
        f"--extern=classroom={library}",
        f"-Ldependency={library.parent / 'deps'}",
        f"-Clinker={os.environ['CC']}",
        # The compiler driver finds mold, which links several times sooner than GNU ld, through -B.
        f"-Clink-arg=-B{ENV / 'bin'}",
        "-Clink-arg=-fuse-ld=mold",
        "-Cstrip=debuginfo",
    ]
