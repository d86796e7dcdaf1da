"""One student's notebook, marked: the copy that the formgrader shows, and its entries in the gradebook."""

import copy
import re
from dataclasses import dataclass, replace

import nbformat
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_output
from nbgrader.api import Gradebook

from course_tools.marking import submission
from course_tools.marking.answers import Answers, Written
from course_tools.marking.course import Assignment
from course_tools.marking.marker import Mark, Marker
from course_tools.marking.scheme import Scheme, check_id, grade_id

# Starts the gradebook's comment on each answer of an unreadable notebook. The CSV's note is taken from it.
NOT_MARKED = "Not marked: "
NO_ANSWER = "No response."


@dataclass(frozen=True)
class Marked:
    """A submitted notebook's answers and marks, each by its exercise's or problem's name."""

    scheme: Scheme
    code: dict[str, str]
    marks: dict[str, Mark]
    written: dict[str, Written]
    unreadable: str = ""


def unreadable(scheme: Scheme, reason: str) -> Marked:
    """No marks, for this reason."""
    marks = {task.name: Mark("unreadable", NOT_MARKED + reason) for task in scheme.tasks}
    return Marked(scheme, {}, marks, {}, NOT_MARKED + reason)


def mark_notebook(assignment: Assignment, student: str, scheme: Scheme, marker: Marker) -> Marked:
    """Finds and marks the student's answers to one notebook."""
    try:
        answers = Answers(scheme, submission.read(assignment.submitted(student), assignment.submissions, scheme))
    except (submission.Unreadable, OSError) as reason:
        return unreadable(scheme, str(reason))
    code: dict[str, str] = {}
    marks: dict[str, Mark] = {}
    for task in scheme.tasks:
        answer = answers.code(task)
        mark = marker.mark(task, answer)
        if answer:
            code[task.name] = answer.text
            faulty = [name for name, other in marks.items() if other.status != "right" and f"fn {name}(" in answer.text]
            if faulty and mark.status != "right":
                mark = replace(mark, reason=f"{mark.reason} It calls your {' and '.join(faulty)}: mend that first.")
        marks[task.name] = mark
    return Marked(scheme, code, marks, answers.written())


def _inert(markdown: str) -> str:
    """The formgrader renders HTML in the teacher's session. A space after `<` ends that, and spoils no formula."""
    return re.sub(r"\\(?=href|require)", r"\\ ", re.sub(r"<(?=\S)", "< ", markdown))


def notebook(marked: Marked) -> NotebookNode:
    """The released notebook with the student's answers in it, and the reasons for each mark."""
    result = copy.deepcopy(marked.scheme.released)
    checks = {check_id(name): mark for name, mark in marked.marks.items()}
    for cell in result.cells:
        name = grade_id(cell)
        if name in marked.code:
            cell.source = marked.code[name]
        elif name in marked.written:
            cell.source = _inert(marked.written[name].text)
            cell.attachments = from_dict(marked.written[name].pictures)
        elif name in checks:
            cell.source = "// Marked on hidden cases."
            cell.outputs = [new_output("stream", text=f"{checks[name].reason}\n{checks[name].detail}".strip())]
    return result


def record(assignment: Assignment, student: str, marked: Marked, gradebook: Gradebook) -> None:
    """Enters the automatic marks and comments. Those that a person entered are left as they are."""
    entry = gradebook.find_submission_notebook(marked.scheme.notebook, assignment.name, student)
    grades = {grade.name: grade for grade in entry.grades}
    comments = {comment.name: comment for comment in entry.comments}
    for task in marked.scheme.tasks:
        mark, grade = marked.marks[task.name], grades[check_id(task.name)]
        grade.auto_score, grade.needs_manual_grade = mark.share * task.points, False
        comments[task.name].auto_comment = mark.reason

    shown = assignment.autograded(student) / f"{marked.scheme.notebook}.ipynb"
    before = {grade_id(cell): cell.source for cell in nbformat.read(shown, 4).cells} if shown.exists() else {}
    for question in marked.scheme.questions:
        answer, grade = marked.written.get(question.name), grades[question.name]
        grade.auto_score = None if answer else 0.0
        comments[question.name].auto_comment = None if answer else marked.unreadable or NO_ANSWER
        if not answer or grade.manual_score is None:
            grade.needs_manual_grade = bool(answer)
        elif question.name in before and before[question.name] != _inert(answer.text):
            # The mark was for another answer. It stands, but the teacher is asked to look again.
            grade.needs_manual_grade = True
    gradebook.db.commit()
