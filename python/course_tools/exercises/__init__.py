"""Exercises and problems, from an author's cells to a learner's. docs/exercises.md gives the format."""

from course_tools.exercises.model import ExerciseError
from course_tools.exercises.notebooks import learner_notebook, lesson_cells, solution_notebook

__all__ = ["ExerciseError", "learner_notebook", "lesson_cells", "solution_notebook"]
