"""The page that tells a student the reason for each mark. It has no script, and fetches nothing."""

from pathlib import Path

import jinja2
from nbgrader.api import SubmittedNotebook

from course_tools.marking.marked import Marked
from course_tools.marking.scheme import check_id, grade_id

TEMPLATE: jinja2.Template = jinja2.Template(
    Path(__file__).with_name("feedback.html").read_text(encoding="utf-8"), autoescape=True, trim_blocks=True
)


def page(marked: Marked, entry: SubmittedNotebook) -> str:
    """The page for one notebook, with the marks and comments that the gradebook now holds."""
    grades = {grade.name: grade for grade in entry.grades}
    comments = {comment.name: comment for comment in entry.comments}
    titles = {task.name: task.title for task in marked.scheme.tasks}
    titles |= {question.name: question.title for question in marked.scheme.questions}
    rows = []
    for name in (name for name in map(grade_id, marked.scheme.released.cells) if name in titles):
        mark, written = marked.marks.get(name), marked.written.get(name)
        grade = grades[check_id(name) if mark else name]
        rows.append(
            {
                "title": titles[name],
                "score": None if grade.auto_score is None and grade.manual_score is None else grade.score,
                "points": grade.max_score,
                "adjusted": mark and grade.manual_score is not None,
                "reason": comments[name].auto_comment,
                "comment": comments[name].manual_comment,
                "detail": mark.detail if mark else "",
                "is_example": mark and mark.status == "wrong",
                "answer": written.text if written else marked.code.get(name),
                "pictures": [pair for kinds in written.pictures.values() for pair in kinds.items()] if written else [],
            }
        )
    return TEMPLATE.render(submission=entry.assignment, entry=entry, rows=rows, unreadable=marked.unreadable)
