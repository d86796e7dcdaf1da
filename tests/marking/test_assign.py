"""Setting an assignment, editing it and releasing it again."""

import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from pupils import EXERCISES, NOTEBOOK, PRACTICE, cell_of

from course_tools.marking.assign import assign
from course_tools.marking.course import Assignment, MarkingError
from course_tools.paths import ROOT

# The manual's example of a teacher's own exercise.
STATEMENT, FUNCTION, MARKING = re.findall(
    r"```(?:markdown|rust)\n(.*?)```", (ROOT / "docs/teaching.md").read_text(encoding="utf-8"), re.S
)


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def add_own_exercise(cells):
    ran = new_code_cell("1 + 1", outputs=[new_output("stream", text="printed by the solution")])
    cells += [new_markdown_cell(STATEMENT), new_code_cell(FUNCTION), new_code_cell(MARKING), ran]


@pytest.fixture(scope="module")
def assigned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assigned")
    return folder, assign(folder, "quiz", [], [f"{PRACTICE}:bell_gram"])[0]


@pytest.fixture
def scheme(assigned, tmp_path):
    """The scheme of an assignment, of which `tmp_path` now has a copy."""
    shutil.copytree(assigned[0], tmp_path, dirs_exist_ok=True)
    return assigned[1]


def test_a_single_exercise_brings_the_one_it_builds_on_and_no_secret(scheme, tmp_path):
    assert [task.name for task in scheme.tasks] == ["bell", "bell_gram"]
    assert [path.name for path in (tmp_path / "release/quiz").iterdir()] == [NOTEBOOK]
    cells = nbformat.read(tmp_path / "release/quiz" / NOTEBOOK, as_version=4).cells
    text = "".join(cell.source for cell in cells).replace(" ", "")
    assert cell_of(cells, "bell").source == EXERCISES["bell"].stub
    for task in scheme.tasks:
        assert all(line.replace(" ", "") not in text for line in EXERCISES[task.name].body.splitlines())
        assert all(str(case).replace(" ", "") in text for case in task.public["cases"])
        assert not any(str(case).replace(" ", "") in text for case in task.hidden["cases"])


def test_hidden_cases_follow_the_private_seed(scheme, tmp_path):
    assert assign(tmp_path, "quiz", [], [])[0].tasks == scheme.tasks
    (tmp_path / "private/seed").write_text("another")
    again = assign(tmp_path, "quiz", [], [])[0].tasks[0]
    assert again.public == scheme.tasks[0].public and again.hidden != scheme.tasks[0].hidden


def test_a_teacher_adds_an_exercise_by_editing_the_notebook(scheme, tmp_path):
    edit(tmp_path / "source/quiz" / NOTEBOOK, add_own_exercise)
    assert assign(tmp_path, "quiz", [], [])[0].tasks[-1].name == "laplacian"
    released = (tmp_path / "release/quiz" / NOTEBOOK).read_text(encoding="utf-8")
    assert "fn laplacian" in released
    assert not any(secret in released for secret in (".abs()", "fn inputs", "printed by the solution"))


def test_no_work_of_the_teachers_is_overwritten(scheme, tmp_path):
    with pytest.raises(MarkingError, match="may hold your edits"):
        assign(tmp_path, "quiz", [str(PRACTICE)], [])
    with Assignment.open(tmp_path, "quiz").gradebook() as gradebook:
        gradebook.add_student("someone")
        gradebook.add_submission("quiz", "someone")
    edit(tmp_path / "source/quiz" / NOTEBOOK, add_own_exercise)
    with pytest.raises(MarkingError, match=r"has marks already.*\(laplacian\)"):
        assign(tmp_path, "quiz", [], [])
    edit(tmp_path / "release/quiz" / NOTEBOOK, list.pop)
    with pytest.raises(MarkingError, match="changed or added by hand"):
        assign(tmp_path, "quiz", [], [])


@pytest.mark.parametrize(
    ("name", "singles", "complaint"),
    [("../up", [], "cannot name"), ("quiz", [], "holds no notebook"), ("quiz", [f"{PRACTICE}:nope"], "no exercise")],
)
def test_a_bad_request_names_its_cause_and_writes_nothing(name, singles, complaint, tmp_path):
    with pytest.raises(MarkingError, match=complaint):
        assign(tmp_path, name, [], singles)
    assert list(tmp_path.iterdir()) == []
