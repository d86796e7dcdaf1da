"""A teacher's folder: nbgrader's layout, and `private/` for the seed and what follows from it."""

import logging
import os
import re
import secrets
import tempfile
import warnings
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

CONFIG = """# These lines make nbgrader release and mark Rust notebooks safely. Add settings of your own below them.
from course_tools.marking.plugins import configure

c = get_config()
configure(c)
"""
# nbgrader reports each step that it takes, and we report our own.
QUIET = logging.getLogger("course.nbgrader")
QUIET.setLevel(logging.ERROR)
# SQLAlchemy warns of the order in which nbgrader adds a submission. There is nothing in that for a teacher.
warnings.filterwarnings("ignore", message="Object of type .* not in session")


class MarkingError(Exception):
    """Something for the teacher to mend. The message says what and how."""


def save(path: Path, text: str) -> None:
    """Writes all of a file or none of it, so that an interrupted run leaves nothing half done."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as folder:
        part = Path(folder, "part")
        part.write_text(text, encoding="utf-8", errors="replace", newline="")
        part.replace(path)


def printable(text: str) -> str:
    """A student's name or file name, without anything that a terminal would act on."""
    return "".join(character if character.isprintable() else "?" for character in text)


class Assignment:
    """Where one assignment's files are."""

    def __init__(self, directory: CourseDirectory, name: str) -> None:
        if not re.fullmatch(r"\w[\w .-]*", name):
            raise MarkingError(f"{name!r} cannot name an assignment. Use letters, digits, spaces and hyphens.")
        self.directory = directory
        self.name = name
        self.root = Path(directory.root)
        self.source = self._step(directory.source_directory, ".")
        self.release = self._step(directory.release_directory, ".")
        self.submissions = self.root / directory.submitted_directory
        self.private = self.root / "private" / name

    @classmethod
    def open(cls, folder: Path, name: str) -> "Assignment":
        """The assignment in `folder`, under the settings in its nbgrader_config.py, if it has one yet."""
        file = folder.resolve() / "nbgrader_config.py"
        config = PyFileConfigLoader(str(file)).load_config() if file.exists() else Config()
        if file.exists() and "exporter_class" not in config.Autograde:
            raise MarkingError(f"{file} is not set up for this course. Use another --dir, or add:\n\n{CONFIG}")
        config.CourseDirectory.root = str(file.parent)
        config.CourseDirectory.assignment_id = name
        return cls(CourseDirectory(config=config, log=QUIET), name)

    def _step(self, step: str, student: str) -> Path:
        return Path(self.directory.format_path(step, student, self.name))

    def submitted(self, student: str) -> Path:
        """What the student handed in. Nothing there is ever written."""
        return self._step(self.directory.submitted_directory, student)

    def autograded(self, student: str) -> Path:
        """The marked notebooks, which the formgrader shows."""
        return self._step(self.directory.autograded_directory, student)

    def feedback(self, student: str) -> Path:
        """The pages that go back to the student."""
        return self._step(self.directory.feedback_directory, student)

    def gradebook(self) -> Gradebook:
        """nbgrader's database of marks and comments."""
        return Gradebook(self.directory.db_url, self.directory.course_id)

    def seed(self) -> str:
        """The teacher's private seed, which is drawn the first time that it is needed."""
        file = self.private.parent / "seed"
        if not file.exists():
            os.makedirs(file.parent, mode=0o700, exist_ok=True)
            save(file, secrets.token_hex(16) + "\n")
        return file.read_text(encoding="utf-8").strip()
