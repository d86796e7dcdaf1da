"""grades.csv. nbgrader's own export quotes nothing, so a name with a comma or a formula would break it."""

import csv
import io
from pathlib import Path

from nbgrader.api import Gradebook, SubmittedAssignment
from nbgrader.plugins import ExportPlugin

from course_tools.marking.course import save
from course_tools.marking.marked import NOT_MARKED

COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score", "note"),
)


def _as_text(value: object) -> object:
    """A spreadsheet takes a leading apostrophe to mean text, where it would otherwise see a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def _note(submission: SubmittedAssignment) -> str:
    comments = [comment.auto_comment or "" for notebook in submission.notebooks for comment in notebook.comments]
    notes = sorted({comment for comment in comments if comment.startswith(NOT_MARKED)})
    if waiting := sum(grade.needs_manual_grade for notebook in submission.notebooks for grade in notebook.grades):
        notes.append(f"{waiting} to mark by hand.")
    return " ".join(notes)


class SafeCsv(ExportPlugin):
    """nbgrader's columns, and a note on whatever is missing from the score."""

    def export(self, gradebook: Gradebook) -> None:
        text = io.StringIO()
        table = csv.writer(text)
        table.writerow(COLUMNS)
        students = [s for s in gradebook.students if not self.student or s.id in map(str, self.student)]
        for assignment in gradebook.assignments:
            if self.assignment and assignment.name not in map(str, self.assignment):
                continue
            submissions = {submission.student_id: submission for submission in assignment.submissions}
            for student in sorted(students, key=lambda student: student.id):
                timestamp, raw, penalty, note = None, 0.0, 0.0, "Nothing submitted."
                if found := submissions.get(student.id):
                    timestamp, raw, penalty, note = (
                        found.timestamp,
                        found.score,
                        found.late_submission_penalty,
                        _note(found),
                    )
                who = [student.id, student.last_name, student.first_name, student.email]
                scores = [raw, penalty, max(0.0, raw - penalty), assignment.max_score]
                table.writerow(map(_as_text, [assignment.name, assignment.duedate, timestamp, *who, *scores, note]))
        save(Path(self.to or "grades.csv").absolute(), text.getvalue())
