"""The folders that `./course` has chosen."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ["COURSE_CACHE"])
ENV = Path(os.environ["COURSE_ENV"])
BUILD = Path(os.environ["COURSE_BUILD"])
LESSONS = ROOT / "lessons"
NOTEBOOKS = ROOT / "notebooks"
