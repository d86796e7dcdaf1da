"""Every exercise of the course is proved with the learner's own self-check."""

import pytest

from course_tools import masters
from course_tools.exercises.parse import exercises_in, parse, problems_in
from course_tools.exercises.proof import prove, shortfalls

LESSONS = masters.paths()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_the_blank_fails_the_solution_passes_and_each_slip_is_named(path):
    exercises = exercises_in(parse(masters.read(path)))
    proofs = prove(exercises)
    for exercise in exercises:
        solution, blank, *slips = proofs[exercise.name].verdicts.values()
        assert (solution["status"], blank["status"]) == ("right", "not attempted")
        assert [(slip["status"], slip["slip"]) for slip in slips] == [("wrong", s.message) for s in exercise.slips]
        assert shortfalls(exercise) == []


@pytest.mark.parametrize("number", range(1, 17))
def test_each_lesson_has_three_exercises_and_two_problems(number):
    parts = parse(masters.read(masters.select([str(number)])[0]))
    assert len(exercises_in(parts)) >= 3
    assert len(problems_in(parts)) >= 2


def test_the_course_has_sixty_exercises():
    assert sum(len(exercises_in(parse(masters.read(path)))) for path in LESSONS) >= 60
