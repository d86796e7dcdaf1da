"""Putting a finished book in the user's folder, without touching anything that is not the book's."""

import shutil
from pathlib import Path

from course_tools.book import BookError

# Marks a folder as a book, and lists the files that the next build may replace.
MANIFEST = ".course-book"


def earlier_files(out: Path) -> set[str]:
    """The files of the book that is already in `out`. Refuses a folder that holds anything but a book."""
    if (out / MANIFEST).is_file():
        return set((out / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines())
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise BookError(f"{out} is not an earlier book, so it was left alone. Give --out a new or empty folder.")
    return set()


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def install(built: Path, out: Path) -> None:
    """Replaces the book in `out`. Files that the user has added there, such as .git or CNAME, stay."""
    listed, present, new = earlier_files(out), _files(out), _files(built)
    if theirs := sorted(new & present - listed):
        raise BookError(f"{out / theirs[0]} is not part of the earlier book, and would be overwritten. Move it away.")
    out.mkdir(parents=True, exist_ok=True)
    # Both lists, so that the next build can finish the job if this one is interrupted.
    _record(out, listed | new)
    for name in listed & present:
        (out / name).unlink()
    shutil.copytree(built, out, dirs_exist_ok=True)
    _record(out, new)


def _record(out: Path, names: set[str]) -> None:
    (out / MANIFEST).write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
