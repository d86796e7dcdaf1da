"""One running Rust kernel, and the truth about how each cell ended."""

import queue
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from jupyter_client.manager import KernelManager
from nbformat import NotebookNode
from nbformat.v4 import output_from_msg

START_SECONDS = 900
# evcxr answers "ok" to a panic and to an Err from `?`, but it forgets the variables that such a cell
# declared. So each cell declares this one, and we ask afterwards whether it is there.
WITNESS = "cell_ran_to_its_end"
# evcxr reads its own `:commands` only above the first line of Rust.
COMMANDS = re.compile(r"(?:[ \t]*(?::.*|//.*)?\n)*[ \t]*:.*(?:\n|$)|")
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class KernelLost(Exception):
    """The kernel died or stopped answering, so no further cell can run."""


@dataclass
class Ran:
    """What a cell showed, how long it took, and why it failed if it did."""

    outputs: list[NotebookNode]
    seconds: float
    failure: str | None


class Session:
    """Runs cells, in order, in one kernel."""

    def __init__(self, manager: KernelManager, timeout: float) -> None:
        self.manager = manager
        self.client = manager.client()
        self.timeout = timeout

    def run(self, source: str) -> Ran:
        """Runs a cell and finds out whether it reached its end."""
        commands = COMMANDS.findall(source)[0]
        code = source[len(commands) :]
        # The witness shares the first line, so that the compiler's line numbers stay right.
        ran = self.execute(f"{commands.rstrip()}\n" * bool(commands) + f"let {WITNESS} = (); {code}")
        if ran.failure:
            return ran
        probe = self.execute(":vars").outputs
        ran.outputs += [output for output in probe if output.output_type == "stream"]
        if not any(f"{WITNESS}:" in output.get("data", {}).get("text/plain", "") for output in probe):
            said = "".join(output.text for output in ran.outputs if output.get("name") == "stderr")
            ran.failure = "stopped early, by a panic or an Err from `?`\n" + said.split("stack backtrace:")[0]
        return ran

    def execute(self, code: str) -> Ran:
        """Sends code just as it is, and believes the kernel's answer."""
        start = time.monotonic()
        request = self.client.execute(code, allow_stdin=False)
        outputs = []
        while True:
            if time.monotonic() - start > self.timeout:
                raise KernelLost(f"timed out after {self.timeout:g} s")
            try:
                message = self.client.get_iopub_msg(timeout=0.2)
            except queue.Empty:
                if not self.manager.is_alive():
                    raise KernelLost("the kernel died") from None
                continue
            if message["parent_header"].get("msg_id") != request:
                continue
            if message["content"].get("execution_state") == "idle":
                break
            if message["msg_type"] in ("stream", "execute_result", "display_data", "error"):
                outputs.append(output_from_msg(message))
        errors = [COLOUR.sub("", "\n".join(output.traceback)) for output in outputs if output.output_type == "error"]
        return Ran(outputs, time.monotonic() - start, "error\n" + "\n".join(errors) if errors else None)


@contextmanager
def start(folder: Path, timeout: float = 300, manager: KernelManager | None = None) -> Iterator[Session]:
    """A ready kernel working in `folder`. It is shut down however the block ends."""
    manager = manager or KernelManager(kernel_name="rust")
    with tempfile.TemporaryFile("w+") as log:
        manager.start_kernel(cwd=str(folder), stdout=log, stderr=log)
        session = Session(manager, timeout)
        try:
            session.client.start_channels(hb=False)
            try:
                session.client.wait_for_ready(timeout=START_SECONDS)
            except RuntimeError as error:
                log.seek(0)
                raise KernelLost(f"the kernel did not start; try ./course doctor\n{log.read()[-3000:]}") from error
            yield session
        finally:
            session.client.stop_channels()
            manager.shutdown_kernel()
