"""Marks DIR/submitted/STUDENT/NAME for every student, and writes feedback, DIR/grades.csv and a summary."""

import argparse
import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import parse_utc

from course_tools.marking import feedback, marked, scheme
from course_tools.marking.assign import source_notebooks
from course_tools.marking.course import QUIET, Assignment, MarkingError, printable, save
from course_tools.marking.export import SafeCsv
from course_tools.marking.marked import Marked
from course_tools.marking.marker import SECONDS, Marker
from course_tools.marking.scheme import Scheme
from course_tools.marking.summary import summary
from course_tools.paths import ROOT


def _warn(text: str) -> None:
    print(f"Warning: {printable(text)}", file=sys.stderr)


def _students(assignment: Assignment, gradebook: Gradebook) -> list[str]:
    """Those who handed something in. Everyone with a folder gets a row in the CSV."""
    students = []
    for path in sorted(assignment.submissions.glob("[!.]*")):
        if not path.is_dir() or path.name != printable(path.name):
            _warn(f"{path} is skipped: it must be a folder with a student's name, holding {assignment.name}/.")
            continue
        gradebook.update_or_create_student(path.name)
        if assignment.submitted(path.name).is_dir():
            students.append(path.name)
        else:
            _warn(f"{path.name} has no folder {assignment.name}/, and so has submitted nothing.")
    if not students:
        raise MarkingError(
            f"There is nothing to mark. Put each student's notebooks in {assignment.submitted('STUDENT')}."
        )
    return students


def _mark(assignment: Assignment, student: str, schemes: list[Scheme], marker: Marker) -> list[Marked]:
    notebooks = []
    for one in schemes:
        try:
            notebooks.append(marked.mark_notebook(assignment, student, one, marker))
        except MarkingError:
            raise
        except Exception as error:
            # Whatever a submission holds, the rest of the class is still marked.
            notebooks.append(marked.unreadable(one, f"marking {one.notebook}.ipynb failed with {error!r}."))
    return notebooks


def _handed_in(assignment: Assignment, student: str) -> dict[str, object]:
    """The time in nbgrader's timestamp.txt, if there is one."""
    file = assignment.submitted(student) / "timestamp.txt"
    try:
        return {"timestamp": parse_utc(file.read_text(encoding="utf-8-sig").strip())} if file.is_file() else {}
    except (OSError, ValueError, OverflowError):
        _warn(f"{file} holds no date, so lateness is not judged.")
        return {}


def _enter(assignment: Assignment, student: str, notebooks: list[Marked], gradebook: Gradebook) -> str:
    """Writes one student's marks, notebooks and pages, and returns their score in words."""
    submission = gradebook.update_or_create_submission(assignment.name, student, **_handed_in(assignment, student))
    for result in notebooks:
        name = result.scheme.notebook
        marked.record(assignment, student, result, gradebook)
        shown = marked.notebook(result)
        save(assignment.autograded(student) / f"{name}.ipynb", nbformat.writes(shown))
        if submission.total_seconds_late or submission.late_submission_penalty:
            ids = {"assignment": assignment.name, "notebook": name, "student": student}
            resources = {"nbgrader": {**ids, "db_url": assignment.directory.db_url}}
            AssignLatePenalties(config=assignment.directory.config, log=QUIET).preprocess(shown, resources)
            gradebook.db.expire_all()
    for result in notebooks:
        entry = gradebook.find_submission_notebook(result.scheme.notebook, assignment.name, student)
        save(assignment.feedback(student) / f"{entry.name}.html", feedback.page(result, entry))
    return f"{submission.score:g} of {submission.max_score:g}"


def grade(folder: Path, name: str, *, sandbox: bool = True, seconds: int = SECONDS, fresh: bool = False) -> None:
    """Marks the whole class, one student to a core, and prints progress."""
    assignment = Assignment.open(folder, name)
    schemes = scheme.load_all(assignment)
    sources = {stem: scheme.digest(notebook) for stem, notebook in source_notebooks(assignment).items()}
    if sources != {one.notebook: one.source_digest for one in schemes}:
        _warn(f"{assignment.source} has changed since its release. Run ./course assign {name} to mark by the changes.")
    cache = assignment.private / "marks"
    if fresh and cache.exists():
        shutil.rmtree(cache)
    marker = Marker(cache, sandbox, seconds)
    results = {}
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    with assignment.gradebook() as gradebook:
        students = _students(assignment, gradebook)
        try:
            finished = pool.map(lambda student: _mark(assignment, student, schemes, marker), students)
            for student, notebooks in zip(students, finished, strict=True):
                results[student] = notebooks
                score = _enter(assignment, student, notebooks, gradebook)
                print(f"[{len(results)}/{len(students)}] {student}: {score}", flush=True)
        finally:
            pool.shutdown(cancel_futures=True)
        SafeCsv(to=str(assignment.root / "grades.csv")).export(gradebook)
        waiting = sum(submission.needs_manual_grade for submission in gradebook.assignment_submissions(name))
    report = summary(name, results)
    save(assignment.root / "summary" / f"{name}.txt", report)
    print(f"\n{report}\nThe marks are in {folder / 'grades.csv'}, and the students' pages in {folder / 'feedback'}.")
    if waiting:
        print(f"Submissions with answers to mark by hand: {waiting}. Mark them in the formgrader, then grade again:")
        print(f"  (cd {shlex.quote(str(folder))} && {shlex.quote(str(ROOT / 'course'))} teach)")


def main() -> int:
    """Returns the exit status."""
    parser = argparse.ArgumentParser(prog="./course grade", description=__doc__)
    parser.add_argument("name", help="the assignment's name")
    parser.add_argument("--dir", type=Path, required=True, help="your private folder for the class")
    parser.add_argument("--seconds", type=int, default=SECONDS, help="processor time for each answer (default: 3)")
    parser.add_argument("--fresh", action="store_true", help="run every answer again, even if it has not changed")
    parser.add_argument("--no-sandbox", action="store_true", help="run students' code with all your own rights")
    options = parser.parse_args()
    if not 1 <= options.seconds <= 600:
        parser.error(f"--seconds must be from 1 to 600, not {options.seconds}")
    try:
        grade(options.dir, options.name, sandbox=not options.no_sandbox, seconds=options.seconds, fresh=options.fresh)
    except (MarkingError, OSError) as error:
        print(f"grade: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to go on from here.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
