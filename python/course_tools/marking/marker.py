"""Marks one coding answer: compiles it against what it may use, and runs it on the hidden cases."""

import hashlib
import json
import re
import subprocess
import tempfile
import threading
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from course_tools import rustc
from course_tools.exercises.program import FLAGS, facade
from course_tools.exercises.proof import library_stamp
from course_tools.exercises.values import Value
from course_tools.marking.answers import Code
from course_tools.marking.course import MarkingError, save
from course_tools.marking.credit import SLIP_CREDIT, credit
from course_tools.marking.sandbox import Limits, Sandbox
from course_tools.marking.scheme import Task

VERSION = 2
SECONDS = 3
COMPILING = Limits(seconds=30, memory_mb=4096, output_mb=100, may_start_processes=True)
MAIN = """#![allow(warnings)]
mod answer;
fn main() -> std::io::Result<()> { classroom::exercise::serve(&[("answer", answer::ANSWER)], &[]) }
"""
NOT_FOUND = re.compile(r"E0(405|412|422|425|432|433|463)")
# The parts of rustc's message that quote another file than the answer, and its closing lines.
ELSEWHERE = re.compile(r"^(?:(?:help|note): .*\n)? *(?:-->|:::) /.*\n(?:[ .\d].*\n)*", re.M)
CLOSING = re.compile(r"^(?:error: aborting|Some errors have|For more information about).*", re.M)
SHOWN = 3000


@dataclass(frozen=True)
class Mark:
    """The outcome of one exercise. All of it may be shown to the student."""

    status: str
    """right, wrong, not attempted, does not compile, not allowed, stopped or unreadable"""
    reason: str
    share: float = 0.0
    slip: str | None = None
    detail: str = ""
    """The compiler's message, or the self-check's on a public case."""


class Marker:
    """Marks answers, from any number of threads. Each mark is kept in `cache`, which lets a run be resumed."""

    def __init__(self, cache: Path, sandboxed: bool = True, seconds: int = SECONDS) -> None:
        self._cache = cache
        self._sandbox = Sandbox(sandboxed)
        self._running = Limits(seconds, memory_mb=1024, output_mb=8, may_start_processes=False)
        self._scratch = tempfile.TemporaryDirectory(prefix="marking-")
        self._facades: dict[tuple[str, ...], Path] = {}
        self._turn = threading.Lock()
        self._rustc = rustc.arguments()
        self._stamp = library_stamp()
        self._try_the_tools()

    def _try_the_tools(self) -> None:
        """A fault of this machine must stop the run, and not cost every student their marks."""
        record = {"cases": [[]], "expected": [True], "tolerance": 0.0, "slips": []}
        task = Task("probe", "", 1.0, "", "|_| true.into()", [], [], [], record, record)
        mark = self._judge(task, "")
        if mark.status != "right":
            remedy = (
                "Marking needs a working sandbox: bubblewrap, with user namespaces allowed. If you trust every "
                "submission as you would your own code, pass --no-sandbox."
            )
            raise MarkingError(
                f"A trial answer could not be marked.\n{mark.detail or mark.reason}\n"
                + (remedy if self._sandbox.enabled else "Run ./course doctor.")
            )

    def _facade(self, uses: list[str]) -> Path:
        """A crate that stands in for `classroom`. rustc lets an answer name no crate that lies behind it."""
        with self._turn:
            if tuple(uses) not in self._facades:
                library = Path(self._scratch.name, f"libfacade{len(self._facades)}.rlib")
                text = facade([*uses, "exercise::Answer", "exercise::serve"], "classroom")
                command = [*self._rustc, "--crate-type=rlib", "--crate-name=allowed", "-o", str(library), "-"]
                done = subprocess.run(command, input=text, text=True, capture_output=True, start_new_session=True)
                if done.returncode:
                    raise MarkingError(f"The library has changed. Run ./course assign again.\n{done.stderr}")
                self._facades[tuple(uses)] = library
            return self._facades[tuple(uses)]

    def _compile(self, task: Task, code: str, folder: Path) -> Mark | None:
        call = f"pub const ANSWER: ::classroom::exercise::Answer = {task.call};"
        (folder / "answer.rs").write_text(f"{code}\n\nuse classroom::*;\n{call}\n", encoding="utf-8")
        (folder / "main.rs").write_text(MAIN)
        allowed = self._facade(task.uses)
        command = [f"--extern=classroom={allowed}" if word.startswith("--extern=") else word for word in self._rustc]
        libraries = [Path(word.partition("=")[2]) for word in command if word.startswith("-Ldependency=")]
        # With unsafe code, an answer could link to a library function without naming it.
        command += [*FLAGS, "--forbid=unsafe-code", "-Clink-arg=-Wl,--no-threads", "main.rs"]
        ended = self._sandbox.run(
            command, COMPILING, folder=folder, readable=[allowed, *libraries], writable=[folder], stdin=""
        )
        if not ended.problem:
            return None
        reason = "It does not compile." if ended.problem == "failed" else f"The compiler {ended.problem}."
        if NOT_FOUND.search(ended.output):
            listed = ", ".join(["Matrix", "Vector", *task.uses])
            reason += f" Of the course's library, this exercise allows only {listed}."
        message = CLOSING.sub("", ELSEWHERE.sub("", ended.output)).replace("allowed::", "")
        return Mark("does not compile", reason, detail=message.strip()[:SHOWN])

    def _ask(self, folder: Path, request: dict[str, Value], count: int) -> list[Value] | Mark:
        """The program's `count` replies, or the mark for failing to give them."""
        program, replies = folder / "main", folder / "replies"
        replies.write_text("")
        ended = self._sandbox.run(
            [str(program), str(replies)],
            self._running,
            folder=folder,
            readable=[program],
            writable=[replies],
            stdin=json.dumps(request),
        )
        try:
            found = json.loads(replies.read_bytes())
        except (ValueError, RecursionError):
            found = None
        if not ended.problem and isinstance(found, list) and len(found) == count:
            return found
        # What it printed is dropped, since that could be the hidden inputs.
        problem = "ended the program without returning" if ended.problem in ("", "failed") else ended.problem
        return Mark("stopped", f"It {problem}.")

    def _judge(self, task: Task, code: str) -> Mark:
        with tempfile.TemporaryDirectory(dir=self._scratch.name) as name:
            folder = Path(name)
            if failure := self._compile(task, code, folder):
                return failure
            cases = task.hidden["cases"]
            results = self._ask(folder, {"run": "answer", "cases": cases}, len(cases))
            if isinstance(results, Mark):
                return results
            earned = credit(results, task.hidden)
            if earned.passed == len(cases):
                return Mark("right", f"Right on all {len(cases)} hidden cases.", earned.share)
            # The example comes from a second process, which has seen only the public cases.
            example = self._ask(folder, {"check": "answer", "record": task.public}, 1)
        reason = f"Right on {earned.passed} of {len(cases)} hidden cases. {earned.slip or ''}".strip()
        if earned.slip and earned.share == SLIP_CREDIT:
            reason += " Since that is the only fault, it earns half marks."
        verdict = example[0] if isinstance(example, list) and isinstance(example[0], dict) else {}
        if verdict.get("status") == "not attempted" and not earned.passed:
            return Mark("not attempted", "It reaches a todo!().")
        if verdict.get("status") == "right":
            reason += " It passes the self-check, so look for what it assumes about its input."
        return Mark("wrong", reason, earned.share, earned.slip, str(verdict.get("text", "")).partition("\n")[2][:SHOWN])

    def mark(self, task: Task, code: Code | None) -> Mark:
        """The mark for an answer, from the cache if this very answer has been marked under these very rules."""
        if code is None:
            return Mark("not attempted", "Not attempted.")
        if called := sorted(code.methods & set(task.forbids)):
            return Mark("not allowed", f"It calls `{called[0]}`, which this exercise rules out.")
        content = [VERSION, self._stamp, self._sandbox.enabled, self._running.seconds, asdict(task), code.text]
        file = self._cache / f"{hashlib.sha256(json.dumps(content).encode()).hexdigest()}.json"
        if not file.exists():
            save(file, json.dumps(asdict(self._judge(task, code.text))))
        mark = Mark(**json.loads(file.read_text(encoding="utf-8")))
        return replace(mark, reason=f"{mark.reason} {code.remark}".strip())
