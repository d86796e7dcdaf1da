"""The launcher: a folder for each kernel, and nothing left behind."""

import os
import re
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

from course_tools import session
from course_tools.paths import ENV, NOTEBOOKS, ROOT

WHERE = 'println!("{} {}", std::env::var("EVCXR_TMPDIR")?, std::process::id());'


def printed(kernel, code):
    ran = kernel.run(code)
    assert ran.failure is None
    return "".join(output.get("text", "") for output in ran.outputs)


def folder_and_process(kernel):
    folder, process = printed(kernel, WHERE).split()
    return Path(folder), Path("/proc", process)


def eventually(condition):
    for _ in range(300):
        if condition():
            return True
        time.sleep(0.1)
    return False


def gone(process):
    try:
        return "State:\tZ" in (process / "status").read_text()
    except OSError:
        return True


def versions(lock):
    return {(package["name"], package["version"]) for package in tomllib.loads(lock.read_text())["package"]}


@pytest.fixture(scope="module")
def kernel():
    with session.start(NOTEBOOKS) as started:
        yield started


def test_a_kernel_uses_the_locked_crates_and_our_compiler(kernel):
    folder, _ = folder_and_process(kernel)
    assert versions(folder / "Cargo.lock") - versions(ROOT / "Cargo.lock") == {("ctx", "1.0.0")}
    ours = subprocess.check_output([ENV / "bin/rustc", "--version"], text=True).strip()
    assert set(re.findall(r"rustc \d[^)]*\)", (folder / "target/.rustc_info.json").read_text())) == {ours}


def test_threads_do_not_pile_up(kernel):
    _, process = folder_and_process(kernel)
    threads = lambda: len(list((process / "task").iterdir()))  # noqa: E731
    before = threads()
    for _ in range(4):
        printed(kernel, "Kernel::gaussian_gamma(1.0)?.gram(&Matrix::from_element(1500, 64, 1.0))?;")
    assert eventually(lambda: threads() == before)


def test_kernels_are_apart_and_a_killed_one_leaves_nothing(kernel, tmp_path):
    first, _ = folder_and_process(kernel)
    with session.start(tmp_path) as other:
        second, process = folder_and_process(other)
        assert second != first
        (second / "left-behind").touch()
        os.kill(other.manager.provisioner.pid, signal.SIGKILL)
        assert eventually(lambda: gone(process))

    # The next kernel clears the dead one's folder. Its own starter then dies while a cell is still running.
    script = f"""
import os, pathlib, time
from course_tools import session
with session.start(pathlib.Path()) as kernel:
    print("".join(output.get("text", "") for output in kernel.run({WHERE!r}).outputs), flush=True)
    kernel.client.execute('std::fs::write("running", "")?; while std::hint::black_box(true) {{}}')
    while not os.path.exists("running"):
        time.sleep(0.1)
    os._exit(0)
"""
    third, process = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, timeout=600).split()
    assert not (second / "left-behind").exists()
    assert eventually(lambda: gone(Path("/proc", process.decode())) and not Path(third.decode()).exists())
    assert folder_and_process(kernel)[0] == first


def test_the_users_own_jupyter_is_left_alone(tmp_path):
    theirs = tmp_path / "kernels/rust"
    theirs.mkdir(parents=True)
    (theirs / "kernel.json").write_text('{"argv": ["false"], "display_name": "Mine", "language": "rust"}')
    env = {**os.environ, "JUPYTER_PATH": str(tmp_path), "JUPYTER_DATA_DIR": str(tmp_path)}
    listed = subprocess.check_output([ROOT / "course", "exec", "jupyter", "kernelspec", "list", "--json"], env=env)
    assert b"Mine" not in listed
    assert str(ROOT / "course").encode() in listed
    assert list(tmp_path.rglob("*.*")) == [theirs / "kernel.json"]


def test_doctor_passes_here_and_names_the_remedy_elsewhere(tmp_path):
    assert subprocess.run([ROOT / "course", "doctor"]).returncode == 0
    for cache, remedy in [("empty", "./course setup"), ("a space", "XDG_CACHE_HOME")]:
        env = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / cache)}
        done = subprocess.run([ROOT / "course", "doctor"], env=env, capture_output=True, text=True)
        assert done.returncode == 1
        assert remedy in done.stderr
