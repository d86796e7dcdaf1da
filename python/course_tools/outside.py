"""Uses the libraries from another folder: by git URL and from archives, in a crate and in a notebook.

    ./course exec python -m course_tools.outside

It tries the last commit. The three libraries are compiled afresh for each source. Other people's crates are
not: they come, with the lock file, from the build that the course's kernel keeps.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from course_tools import session
from course_tools.paths import BUILD, ROOT

LIBRARIES = ["numpy-rng", "kernel-methods", "classroom"]
WARM = BUILD / "kernel"
CELLS = [
    "use classroom::*;",
    """let (train, test) = edges::Patches::article(0);
let kernel = Kernel::gaussian_gamma(median_gamma(train.inputs())?)?;
let ridge = KernelRidge::fit(&kernel, train.inputs(), &train.targets(), 0.1)?;""",
    """let error = edges::angle_error(&ridge.predict(test.inputs())?, &test.angles())?;
let digits = Table::read_csv(datasets::csv_path("digits")?)?.nrows();
println!("{error:.2} degrees, {digits} digits");""",
]
# The Gaussian kernel's error as printed in *Kernel Methods*, and the size of the published data set.
EXPECTED = "1.16 degrees, 1797 digits"
# Optimising the library would take longer than the one regression that it has to run.
UNOPTIMISED = "\n[profile.dev.package.kernel-methods]\nopt-level = 0\n"


class Failed(Exception):
    """A way of using the libraries does not work."""


def run(folder: Path, *command: str | Path, **variables: str) -> str:
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True)
    if done.returncode:
        raise Failed(f"`{' '.join(map(str, command))}` failed:\n{done.stderr[-4000:]}")
    return done.stdout


def quoted(text: str | Path) -> str:
    """A JSON string is a TOML string too."""
    return json.dumps(str(text), ensure_ascii=False)


def unpack_archives(repository: Path, folder: Path) -> dict[str, Path]:
    """Packages the libraries from a clone, which is then deleted. Returns each one's unpacked folder."""
    clone, target = folder / "clone", folder / "clone/target"
    run(folder, "git", "clone", repository, clone)
    packages = [f"--package={name}" for name in LIBRARIES]
    # Cargo's own verification would compile every dependency again. We compile the archives below.
    run(clone, "cargo", "package", "--offline", "--no-verify", *packages, CARGO_TARGET_DIR=str(target))
    unpacked = {}
    for name in LIBRARIES:
        [archive] = (target / "package").glob(f"{name}-*.crate")
        with tarfile.open(archive) as files:
            files.extractall(folder / "vendor", filter="data")
        unpacked[name] = folder / "vendor" / archive.stem
        for needed in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] + ["data/README.md"] * (name == "classroom"):
            if not (unpacked[name] / needed).is_file():
                raise Failed(f"{archive.name} has no {needed}")
    shutil.rmtree(clone)
    return unpacked


def prepare(folder: Path, settings: str) -> None:
    """Gives `folder` a copy of the kernel's build, and the settings with which Cargo will reuse it."""
    shutil.copytree(WARM / "cell/target", folder / "build/target", ignore=shutil.ignore_patterns("incremental"))
    (folder / ".cargo").mkdir()
    (folder / ".cargo/config.toml").write_text((WARM / ".cargo/config.toml").read_text() + UNOPTIMISED + settings)


def in_a_crate(folder: Path, dependency: str) -> str:
    crate = folder / "crate"
    (crate / "src").mkdir(parents=True)
    (crate / "Cargo.toml").write_text(
        f'[package]\nname = "outside"\nedition = "2024"\n\n[dependencies]\n{dependency}\n'
    )
    imports, *steps = CELLS
    (crate / "src/main.rs").write_text("\n".join([imports, "fn main() -> Result<()> {", *steps, "Ok(())\n}"]))
    shutil.copy(ROOT / "Cargo.lock", crate)
    # With evcxr's flags and folder, the notebook finds the libraries compiled.
    target = f"--target={platform.machine()}-unknown-linux-gnu"
    return run(crate, "cargo", "run", target, RUSTFLAGS="-Cprefer-dynamic", CARGO_TARGET_DIR=f"{folder}/build/target")


def in_a_notebook(folder: Path, dependency: str) -> str:
    (folder / "evcxr.toml").write_text(f'[evcxr]\ntmpdir = "build"\n\n[dependencies]\n{dependency}\n')
    printed = ""
    with session.start(folder, timeout=1800, manager=plain_evcxr(folder)) as kernel:
        for cell in CELLS:
            ran = kernel.run(cell)
            if ran.failure:
                raise Failed(f"this cell failed:\n{cell}\n{ran.failure}")
            printed += "".join(output.text for output in ran.outputs if output.get("name") == "stdout")
    return printed


def plain_evcxr(folder: Path) -> KernelManager:
    """evcxr without the course's launcher, which would offer it the checkout's library."""
    spec = {
        "argv": ["evcxr_jupyter", "--control_file", "{connection_file}"],
        "display_name": "Rust",
        "language": "rust",
        "interrupt_mode": "message",
        "env": {
            # The shim keeps the lock file, and so the versions that are already compiled.
            "PATH": f"{ROOT}/scripts/kernel-shims:{os.environ['PATH']}",
            "EVCXR_TMPDIR": str(folder / "build"),
            "CARGO_NET_OFFLINE": "true",
        },
    }
    (folder / "kernels/plain").mkdir(parents=True)
    (folder / "kernels/plain/kernel.json").write_text(json.dumps(spec))
    specs = KernelSpecManager(kernel_dirs=[str(folder / "kernels")])
    return KernelManager(kernel_name="plain", kernel_spec_manager=specs)


def try_both(folder: Path, dependency: str, settings: str = "") -> None:
    prepare(folder, settings)
    for user, use in [("crate", in_a_crate), ("notebook", in_a_notebook)]:
        print(f"A {user}, from {folder.name}: ", end="", flush=True)
        start = time.monotonic()
        printed = use(folder, dependency).strip()
        if printed != EXPECTED:
            raise Failed(f"it printed {printed!r}, not {EXPECTED!r}")
        print(f"{printed} ({time.monotonic() - start:.0f} s)")
    shutil.rmtree(folder)


def try_everything(scratch: Path) -> None:
    repository = scratch / scratch.name
    run(scratch, "git", "clone", "--bare", ROOT, repository)
    commit = run(repository, "git", "rev-parse", "HEAD").strip()
    print(f"Trying commit {commit[:10]}, without any uncommitted changes.")
    try_both(scratch / "git", f'classroom = {{ git = "{repository.as_uri()}", rev = "{commit}" }}')

    folder = scratch / "archives"
    folder.mkdir()
    sources = {
        name: f"{name} = {{ path = {quoted(path)} }}" for name, path in unpack_archives(repository, folder).items()
    }
    try_both(folder, sources.pop("classroom"), "\n".join(["\n[patch.crates-io]", *sources.values()]))


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    with tempfile.TemporaryDirectory(prefix="course-outside-") as scratch:
        try:
            try_everything(Path(scratch))
        except (Failed, session.KernelLost) as error:
            sys.exit(f"\ncourse: {error}")
        finally:
            # Cargo keeps a clone of each git dependency, under the repository's name.
            for kept in Path(os.environ["CARGO_HOME"]).glob(f"git/*/{Path(scratch).name}-*"):
                shutil.rmtree(kept)


if __name__ == "__main__":
    main()
