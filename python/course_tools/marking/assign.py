"""Makes an nbgrader assignment. With no --lessons or --exercises, releases DIR/source/NAME again as you edited it."""

import argparse
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment, NbGraderException

from course_tools.exercises import ExerciseError
from course_tools.marking import scheme, source
from course_tools.marking.course import CONFIG, QUIET, Assignment, MarkingError, save
from course_tools.marking.scheme import Scheme


def _read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise MarkingError(f"{path} is not a readable notebook: {error}") from None
    return notebook


def source_notebooks(assignment: Assignment) -> dict[str, NotebookNode]:
    """The notebooks in the assignment's source folder, by name."""
    return {path.stem: _read(path) for path in sorted(assignment.source.glob("[!.]*.ipynb"))}


def _refuse_to_lose_work(assignment: Assignment, schemes: list[Scheme]) -> None:
    for path in (path for path in assignment.release.rglob("*") if path.is_file()):
        relative = path.relative_to(assignment.release)
        if ".ipynb_checkpoints" in relative.parts:
            continue
        if path.suffix != ".ipynb":
            ours = (assignment.source / relative).exists()
        elif ours := (assignment.private / f"{path.stem}.json").exists():
            ours = scheme.digest(_read(path)) == scheme.digest(scheme.load(assignment, path.stem).released)
        if not ours:
            raise MarkingError(
                f"{path} was changed or added by hand, and releasing would lose it. "
                f"Make the change in {assignment.source}, and move this file away."
            )
    with assignment.gradebook() as gradebook:
        for known in (known for known in gradebook.assignments if known.name == assignment.name and known.submissions):
            before = {(notebook.name, cell.name) for notebook in known.notebooks for cell in notebook.grade_cells}
            if changed := before ^ {(new.notebook, cell) for new in schemes for cell in new.points()}:
                names = ", ".join(sorted(cell.removesuffix("-check") for _, cell in changed))
                raise MarkingError(
                    f"{assignment.name} has marks already, so exercises cannot be added, removed or renamed ({names}). "
                    "Undo that change, or copy the source folder to a new assignment's name."
                )


def assign(folder: Path, name: str, lessons: list[str], singles: list[str]) -> list[Scheme]:
    """Writes the source if lessons or single exercises are given, then releases it."""
    assignment = Assignment.open(folder, name)
    if lessons or singles:
        if any(assignment.source.glob("*.ipynb")):
            raise MarkingError(
                f"{assignment.source} exists, and may hold your edits. To release it again, leave out --lessons "
                "and --exercises. To start afresh, choose another name or move it away."
            )
        for stem, notebook in source.notebooks(name, lessons, singles).items():
            save(assignment.source / f"{stem}.ipynb", nbformat.writes(notebook))
    notebooks = source_notebooks(assignment)
    if not notebooks:
        raise MarkingError(f"{assignment.source} holds no notebook. Choose some with --lessons or --exercises.")
    if not (assignment.root / "nbgrader_config.py").exists():
        save(assignment.root / "nbgrader_config.py", CONFIG)
        assignment = Assignment.open(folder, name)

    schemes = [scheme.build(assignment, stem, notebook) for stem, notebook in notebooks.items()]
    _refuse_to_lose_work(assignment, schemes)
    for made in schemes:
        scheme.store(assignment, made)
    assignment.submissions.mkdir(exist_ok=True)
    config = assignment.directory.config
    GenerateAssignment(coursedir=assignment.directory, config=config, force=True, log=QUIET).start()
    return schemes


def _list(lessons: list[str]) -> None:
    for path, parts in source.catalogue(lessons).items():
        print(path.stem)
        for part in parts:
            print(f"  {part.name:<44} {part.points:>2g}  {part.title}")


def main() -> int:
    """Returns the exit status."""

    def names(text: str) -> list[str]:
        return [name.strip() for name in text.split(",") if name.strip()]

    parser = argparse.ArgumentParser(prog="./course assign", description=__doc__)
    parser.add_argument("name", nargs="?", help="the assignment's name, such as week2")
    parser.add_argument("--dir", type=Path, help="your private folder for the class")
    parser.add_argument("--lessons", type=names, default=[], help="whole lessons, such as 01,05")
    parser.add_argument("--exercises", type=names, default=[], help="single exercises or problems, by name")
    parser.add_argument("--list", action="store_true", help="name the exercises and problems, with their points")
    options = parser.parse_args()
    try:
        if options.list:
            _list(options.lessons)
            return 0
        if not options.name or not options.dir:
            parser.error("give the assignment's name and --dir, as in: week2 --lessons 04,05 --dir ~/class")
        for made in assign(options.dir, options.name, options.lessons, options.exercises):
            print(
                f"{made.notebook}.ipynb: {sum(made.points().values()):g} points. "
                f"Exercises: {len(made.tasks)}. Problems to mark by hand: {len(made.questions)}."
            )
    except (MarkingError, ExerciseError, NbGraderException, OSError) as error:
        print(f"assign: {error}", file=sys.stderr)
        return 1
    print(f"Hand out {options.dir / 'release' / options.name}, and keep the rest of {options.dir} to yourself.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
