"""`./course draft`: runs a lesson as one compiled program. For authors: seconds, where the kernel takes a minute."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_output

from course_tools import masters, records, rustc
from course_tools.exercises import lesson_cells
from course_tools.paths import NOTEBOOKS
from course_tools.verify import describe

NEXT_CELL = "DRAFT_NEXT_CELL\n"
CONTENT = re.compile(r"^EVCXR_BEGIN_CONTENT (\S+)\n(.*?)\nEVCXR_END_CONTENT\n", re.MULTILINE | re.DOTALL)
STATEMENT_START = re.compile(r"^(?![\s})\].]|//)(?=.)", re.MULTILINE)
SHOWS_NOTHING = re.compile(r"(fn|struct|enum|impl|for|while)\b")
# As in evcxr, a value that has no `evcxr_display` of its own is shown through Debug.
OPENING = """#![allow(unused_braces, redundant_semicolons)]
use classroom::*;
#[allow(dead_code)]
trait Plain: std::fmt::Debug { fn evcxr_display(&self) { println!("{self:?}") } }
impl<T: std::fmt::Debug> Plain for T {}
fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
"""


def program(sources: list[str]) -> str:
    """Nests each cell in the one before, so that it sees and may redefine all that came earlier."""
    blocks = []
    for source in sources:
        last = [match.start() for match in STATEMENT_START.finditer(source)][-1:]
        if last and not SHOWS_NOTHING.match(source, last[0]) and not re.search(r";\s*(//[^\n]*\s*)*$", source):
            source = f"{source[: last[0]]}({source[last[0] :]}\n).evcxr_display();"
        blocks.append(f"{{ print!({json.dumps(NEXT_CELL)});\n{source}\n")
    return OPENING + "".join(blocks) + "}" * len(blocks) + "\nOk(()) }\n"


def outputs(printed: str) -> list[NotebookNode]:
    """What one cell printed, as Jupyter would store it."""
    data = {kind: json.loads(text) if "json" in kind else text for kind, text in CONTENT.findall(printed)}
    text = CONTENT.sub("", printed)
    shown = [new_output("stream", name="stdout", text=text)] if text else []
    return shown + ([new_output("display_data", data=data)] if data else [])


def run(master: Path) -> tuple[NotebookNode, list[str]]:
    """The lesson, less its exercises, with outputs; and all that went wrong."""
    notebook = masters.read(master)
    notebook.cells = lesson_cells(notebook)
    code = [(index, cell) for index, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "lesson.rs")
        source.write_text(program([cell.source for _, cell in code]), encoding="utf-8")
        if subprocess.run([*rustc.arguments(), "-Copt-level=0", source.name], cwd=folder).returncode:
            return notebook, ["does not compile"]
        ran = subprocess.run([source.with_suffix("")], cwd=NOTEBOOKS, stdout=subprocess.PIPE, encoding="utf-8")
    problems = []
    reached = list(zip(code, ran.stdout.split(NEXT_CELL)[1:], strict=False))
    for (index, cell), printed in reached:
        cell.outputs = outputs(printed)
        problems += [f"{describe(index, cell)}: {problem}" for problem in records.failures(cell, cell.outputs)]
    if ran.returncode:
        problems.append(f"{describe(*reached[-1][0])}: stopped early")
    return notebook, problems


def main() -> int:
    parser = argparse.ArgumentParser(prog="./course draft", description=__doc__)
    parser.add_argument("lessons", nargs="*", help="lesson numbers (default: all)")
    parser.add_argument("--out", type=Path, help="also write each result to this folder, as NAME.draft.ipynb")
    args = parser.parse_args()
    failed = False
    for master in masters.select(args.lessons):
        notebook, problems = run(master)
        checks = len(records.in_notebook(notebook, records.CHECKS))
        print("\n".join(f"FAILED {master.name}: {p}" for p in problems) or f"ok     {master.name}: {checks} checks")
        failed |= bool(problems)
        if args.out:
            args.out.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, args.out / f"{master.stem}.draft.ipynb")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
