"""The machine-readable records that a cell's output carries beside its HTML."""

import re
from typing import Any

from nbformat import NotebookNode

CHECKS = "application/vnd.course.checks+json"
FIGURES = "application/vnd.course.figures+json"
EXERCISE = "application/vnd.course.exercise+json"

# A self-check, `exercise::check`, leaves a record of another kind.
CHECK_CALL = re.compile(r'(?<![\w."])(?<!exercise::)check\s*\(\s*(?:"([^"\\]*)")?')
# A check in a comment never runs, and one in a function runs in whichever cell calls it.
NOT_RUN_HERE = re.compile(r"^\s*//[^\n]*|/\*.*?\*/|^fn [^\n]*\}$|^fn .*?^\}", re.MULTILINE | re.DOTALL)


def read(outputs: list[NotebookNode], kind: str) -> list[dict[str, Any]]:
    """Every record of one kind in a cell's outputs."""
    found = [output.data[kind] for output in outputs if kind in output.get("data", {})]
    return [record for entry in found for record in (entry if isinstance(entry, list) else [entry])]


def in_notebook(notebook: NotebookNode, kind: str) -> list[dict[str, Any]]:
    """Every record of one kind in a notebook's stored outputs."""
    return [record for cell in notebook.cells for record in read(cell.get("outputs", []), kind)]


def failures(cell: NotebookNode, outputs: list[NotebookNode]) -> list[str]:
    """What is wrong with the checks of a cell that ran to its end and showed `outputs`."""
    checks = read(outputs, CHECKS)
    problems = [f"failed check: {_describe(check)}" for check in checks if check.get("passed") is not True]
    problems += [f"wrong answer to exercise {r['name']}" for r in read(outputs, EXERCISE) if r["status"] == "wrong"]

    called = CHECK_CALL.findall(NOT_RUN_HERE.sub("", cell.source))
    missing = sorted(set(filter(None, called)) - {check.get("claim") for check in checks})
    if missing or (not checks and (called or "check" in cell.metadata.get("tags", []))):
        problems.append(
            f"left no record of its check {', '.join(missing)}".rstrip()
            + ". A check counts only in the cell's last expression, with no `;` after it."
        )
    return problems


def _describe(check: dict[str, Any]) -> str:
    return "; ".join(f"{key}: {value}" for key, value in check.items() if key != "passed")
