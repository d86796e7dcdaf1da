"""Reads what a student handed in. Nothing about it is trusted, not even that it is a notebook."""

import json
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from course_tools.marking.course import printable
from course_tools.marking.scheme import Scheme

MAX_FILE_BYTES = 50_000_000
MAX_TEXT = 1_000_000
MAX_CELLS = 5000
MAX_FILES = 20
BASE64 = re.compile(r"[A-Za-z0-9+/=\n]*")


class Unreadable(Exception):
    """Why a submission has no notebook to mark."""


@dataclass(frozen=True)
class Cell:
    """A submitted cell, without its outputs."""

    is_code: bool
    source: str
    grade_id: str | None
    pictures: dict[str, dict[str, str]]


def _field(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any) -> str:
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str))
    return text.encode(errors="replace").decode().replace("\r\n", "\n")


def _cell(raw: Any) -> Cell:
    attached = _field(raw, "attachments")
    pictures = {
        _text(name): {kind: data}
        for name in (attached if isinstance(attached, dict) else {})
        for kind in ("image/png", "image/jpeg")
        if (data := _text(_field(attached, name, kind))) and BASE64.fullmatch(data)
    }
    grade_id = _text(_field(raw, "metadata", "nbgrader", "grade_id")) or None
    return Cell(_field(raw, "cell_type") == "code", _text(_field(raw, "source")), grade_id, pictures)


def _read(path: Path, submissions: Path) -> list[Cell]:
    name = printable(path.name)
    # A link could lead to the solutions, or to another student's work.
    if path.resolve() != submissions.resolve() / path.relative_to(submissions) or not path.is_file():
        raise Unreadable(f"{name} is a link or a folder, not a file.")
    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        raise Unreadable(f"{name} is {size / 1e6:.0f} MB, over the limit of {MAX_FILE_BYTES / 1e6:.0f} MB.")
    try:
        raw = _field(json.loads(path.read_bytes()), "cells")
    except (OSError, ValueError, RecursionError) as error:
        raise Unreadable(f"{name} is not a readable notebook ({error}).") from None
    if not isinstance(raw, list):
        raise Unreadable(f"{name} is not a notebook: it has no list of cells.")
    cells = [_cell(cell) for cell in raw[: MAX_CELLS + 1]]
    if len(cells) > MAX_CELLS or sum(len(cell.source) for cell in cells) > MAX_TEXT:
        raise Unreadable(f"{name} is over the limit of {MAX_CELLS} cells or {MAX_TEXT:,} characters of text.")
    return cells


def _is_for(cells: list[Cell], scheme: Scheme) -> bool:
    """Whether the notebook has most of the scheme's exercises and problems. Two lessons may share a name."""
    text, ids = "\n".join(cell.source for cell in cells), {cell.grade_id for cell in cells}
    found = [task.name in ids or f"fn {task.name}(" in text for task in scheme.tasks]
    found += [question.name in ids or question.title in text for question in scheme.questions]
    return 2 * sum(found) > len(found)


def read(folder: Path, submissions: Path, scheme: Scheme) -> list[Cell]:
    """The cells of the scheme's notebook in a student's `folder`, even if the file was renamed."""
    expected = folder / f"{scheme.notebook}.ipynb"
    if expected.exists() or expected.is_symlink():
        return _read(expected, submissions)
    paths = (path for path in folder.rglob("*") if ".ipynb" in path.name.lower())
    visible = (path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts))
    found, failures = {}, []
    for path in sorted(islice(visible, MAX_FILES)):
        try:
            if _is_for(cells := _read(path, submissions), scheme):
                found[printable(str(path.relative_to(folder)))] = cells
        except Unreadable as failure:
            failures.append(str(failure))
    if len(found) > 1:
        raise Unreadable(f"It is unclear which of {' and '.join(found)} to mark. Rename one to {expected.name}.")
    if not found:
        raise Unreadable(" ".join([f"{expected.name} was not handed in.", *failures]))
    return next(iter(found.values()))
