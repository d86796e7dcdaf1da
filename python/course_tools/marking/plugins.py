"""What nbgrader_config.py plugs into nbgrader, so that its own commands and buttons do as ours do."""

import copy
import functools
import html
import os
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbgrader import preprocessors
from traitlets import Bool, Integer
from traitlets.config import Config

from course_tools.marking import marked, scheme
from course_tools.marking.course import Assignment
from course_tools.marking.export import SafeCsv
from course_tools.marking.marker import SECONDS, Marker

Resources = dict[str, Any]


def _assignment(converter: Any, name: str) -> Assignment:
    return Assignment(converter.coursedir, name)


class ReleaseExporter(NotebookExporter):
    """Gives `generate_assignment` the released notebook in place of the source."""

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **options: Any) -> Any:
        assignment = _assignment(self.parent, resources["nbgrader"]["assignment"])
        name = resources["nbgrader"]["notebook"]
        stored = scheme.load(assignment, name) if (assignment.private / f"{name}.json").exists() else None
        if not stored or stored.source_digest != scheme.digest(nb):
            stored = scheme.build(assignment, name, nb)
        exported = super().from_notebook_node(copy.deepcopy(stored.released), resources, **options)
        scheme.store(assignment, stored)
        return exported


class MarkingExporter(NotebookExporter):
    """Gives `autograde` the marked notebook in place of the submitted one, which no kernel ever runs."""

    sandbox = Bool(True, help="Whether answers are compiled and run inside bubblewrap.").tag(config=True)
    seconds = Integer(SECONDS, help="The processor time that an answer has for all its cases.").tag(config=True)

    @functools.cached_property
    def _markers(self) -> dict[str, Marker]:
        return {}

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        # autograde converts each notebook twice. The second time it is the marked one.
        if os.environ.get("NBGRADER_EXECUTION") == "autograde":
            return super().from_filename(filename, resources, **options)
        name, student, notebook = (resources["nbgrader"][key] for key in ("assignment", "student", "notebook"))
        assignment = _assignment(self.parent, name)
        if name not in self._markers:
            self._markers[name] = Marker(assignment.private / "marks", self.sandbox, self.seconds)
        result = marked.mark_notebook(assignment, student, scheme.load(assignment, notebook), self._markers[name])
        with assignment.gradebook() as gradebook:
            marked.record(assignment, student, result, gradebook)
        return self.from_notebook_node(marked.notebook(result), resources, **options)


def expect_every_notebook(notebooks: list[str], **_: str) -> None:
    """Has `autograde` ask for each released notebook by name, so that a renamed one is found."""
    folder = Path(notebooks[0]).parent
    # autograde works in the course's root folder.
    notebooks[:] = [str(folder / f"{file.stem}.ipynb") for file in sorted(Path("private", folder.name).glob("*.json"))]


def escape_names(nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
    """The formgrader's template writes these into its page as they are."""
    for key in ("student", "first_name", "last_name", "notebook_path"):
        if resources.get(key):
            resources[key] = html.escape(resources[key])
    return nb, resources


def configure(config: Config) -> None:
    """Sets nbgrader up for this course."""
    config.GenerateAssignment.exporter_class = ReleaseExporter
    config.GenerateAssignment.preprocessors = [
        preprocessors.LockCells,
        preprocessors.ComputeChecksums,
        preprocessors.CheckCellMetadata,
        preprocessors.SaveCells,
    ]
    config.Autograde.exporter_class = MarkingExporter
    config.Autograde.pre_convert_hook = expect_every_notebook
    config.Autograde.sanitize_preprocessors = []
    config.Autograde.autograde_preprocessors = [preprocessors.AssignLatePenalties]
    config.ExportApp.plugin_class = SafeCsv
    config.HTMLExporter.preprocessors = [escape_names]
