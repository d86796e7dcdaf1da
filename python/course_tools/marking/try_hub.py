"""Tries deploy/jupyterhub_config.py: a real hub, and three users who each run a cell at the same time.

It runs inside bubblewrap, where the installation is read-only and the only network is a private loopback.
So that it needs no root and no new accounts, all three servers run under the caller's account, each with a
home of its own, and a token stands in for passwords.
"""

import asyncio
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from course_tools.paths import CACHE, ROOT

USERS = {"student1": 2, "student2": 3, "student3": 4}
ADDRESS = "127.0.0.1:8000"
TOKEN = secrets.token_hex(16)
HEADERS = {"Authorization": f"token {TOKEN}"}
SECONDS = 900
CONFIG = """
load_subconfig({deployed!r})
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.env_keep.append("TMPDIR")
c.Spawner.args.append("--allow-root")
c.JupyterHub.services = [{{"name": "trial", "api_token": {token!r}}}]
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [{{"name": "trial", "services": ["trial"], "scopes": scopes}}]
"""


async def _call(path: str, body: object = None) -> Any:
    method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
    request = HTTPRequest(f"http://{ADDRESS}{path}", method, HEADERS, data, request_timeout=SECONDS)
    return json.loads((await AsyncHTTPClient().fetch(request)).body or "null")


async def _execute(user: str, kernel: str, code: str) -> str:
    """What the cell shows."""
    url = f"ws://{ADDRESS}/user/{user}/api/kernels/{kernel}/channels"
    socket = await websocket_connect(HTTPRequest(url, headers=HEADERS, request_timeout=SECONDS))
    header = {"msg_id": "cell", "msg_type": "execute_request", "session": user, "username": user, "version": "5.3"}
    content = {"code": code, "silent": False}
    await socket.write_message(
        json.dumps({"header": header, "parent_header": {}, "metadata": {}, "content": content, "channel": "shell"})
    )
    while (received := await socket.read_message()) is not None:
        message = json.loads(received)
        if message["msg_type"] in ("execute_result", "error"):
            return str(message["content"].get("data", {}).get("text/plain", message["content"]))
    return "a closed connection"


async def _student(user: str, number: int, folder: Path) -> bool:
    start = time.monotonic()
    await _call(f"/hub/api/users/{user}", {})
    await _call(f"/hub/api/users/{user}/server", {})
    while not (server := (await _call(f"/hub/api/users/{user}"))["servers"].get("")) or not server["ready"]:
        if not server:
            print(f"{user}: the server did not start")
            return False
        await asyncio.sleep(1)
    ready = time.monotonic() - start
    kernel = await _call(f"/user/{user}/api/kernels", {"name": "rust"})
    code = f"use classroom::*;\nlet gram = Kernel::linear().gram(&matrix([[{number}.0]]))?;\ngram[(0, 0)]"
    shown = await _execute(user, kernel["id"], code)
    builds_at_home = any((folder / user / ".cache/kernel-course/kernels").glob("*"))
    print(f"{user}: server after {ready:.0f} s, {number}² = {shown} after {time.monotonic() - start:.0f} s", flush=True)
    return shown == f"{number * number}.0" and builds_at_home


async def _class(hub: subprocess.Popen[bytes], folder: Path) -> bool:
    while hub.poll() is None:
        try:
            await _call("/hub/api/users")
        except (OSError, HTTPClientError):
            await asyncio.sleep(1)
        else:
            return all(await asyncio.gather(*(_student(user, number, folder) for user, number in USERS.items())))
    return False


def _inside(folder: Path) -> int:
    if os.access(CACHE, os.W_OK):
        raise SystemExit("The installation is writable here, so the trial would prove nothing.")
    deployed = str(ROOT / "deploy/jupyterhub_config.py")
    (folder / "config.py").write_text(CONFIG.format(deployed=deployed, homes=f"{folder}/{{username}}", token=TOKEN))
    passed = False
    with (folder / "hub.log").open("w") as log:
        hub = subprocess.Popen(["jupyterhub", "--config", "config.py"], cwd=folder, stdout=log, stderr=log)
        try:
            passed = asyncio.run(asyncio.wait_for(_class(hub, folder), SECONDS))
        finally:
            hub.terminate()
            print("All three ran their cell." if passed else f"FAILED\n{(folder / 'hub.log').read_text()[-6000:]}")
    return 0 if passed else 1


def main() -> int:
    """Returns the exit status."""
    if sys.argv[1:2] == ["--inside"]:
        return _inside(Path(sys.argv[2]))
    with tempfile.TemporaryDirectory(prefix="hub-") as folder:
        walls = ["bwrap", "--ro-bind", "/", "/", "--bind", folder, folder, "--dev", "/dev", "--proc", "/proc"]
        walls += ["--unshare-net", "--unshare-pid", "--die-with-parent", "--setenv", "TMPDIR", folder]
        return subprocess.run([*walls, sys.executable, "-m", __spec__.name, "--inside", folder]).returncode


if __name__ == "__main__":
    sys.exit(main())
