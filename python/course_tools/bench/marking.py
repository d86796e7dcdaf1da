"""How long it takes to mark a class."""

import random
import tempfile
import time
from pathlib import Path

import nbformat

from course_tools.exercises.model import Exercise
from course_tools.exercises.parse import exercises_in
from course_tools.marking import source
from course_tools.marking.assign import assign
from course_tools.marking.course import save
from course_tools.marking.grade import grade
from course_tools.marking.scheme import grade_id

EXERCISES = 5
# Out of a hundred answers.
KINDS = {"right": 65, "slip": 24, "typo": 5, "blank": 5, "endless": 1}


def _answer(exercise: Exercise, student: int, draw: random.Random) -> str:
    kind = draw.choices(list(KINDS), list(KINDS.values()))[0]
    if kind == "blank":
        return exercise.stub
    bodies = {"slip": draw.choice(exercise.slips).body, "typo": "    retrun 0\n", "endless": "    loop {}\n"}
    body = bodies.get(kind, exercise.body)
    # This line makes every answer different, so that none is marked from another's cached mark.
    return exercise.with_body(f"    let _student = {student};\n{body}")


def run(students: int = 80, lessons: tuple[str, ...] = ("01", "05")) -> None:
    offered = [exercises_in(list(parts)) for parts in source.catalogue(list(lessons)).values()]
    chosen = [(lesson, e) for lesson, exercises in zip(lessons, offered, strict=True) for e in exercises][:EXERCISES]
    draw = random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        assign(folder, "bench", [], [f"{lesson}:{exercise.name}" for lesson, exercise in chosen])
        exercises = {exercise.name: exercise for _, exercise in chosen}
        for student in range(students):
            for path in sorted((folder / "release/bench").glob("*.ipynb")):
                notebook = nbformat.read(path, as_version=4)
                for cell in notebook.cells:
                    if exercise := exercises.get(grade_id(cell) or ""):
                        cell.source = _answer(exercise, student, draw)
                save(folder / f"submitted/student{student:02}/bench" / path.name, nbformat.writes(notebook))
        print("| Marking | Time |\n|---|---|", *_timed(folder, students, len(chosen)), sep="\n")


def _timed(folder: Path, students: int, exercises: int) -> list[str]:
    rows = []
    for label in (f"{students} distinct submissions of {exercises} exercises", "The same again, unchanged"):
        start = time.monotonic()
        grade(folder, "bench")
        rows.append(f"| {label} | {time.monotonic() - start:.0f} s |")
    return rows
