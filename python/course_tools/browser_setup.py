"""What the browser tests need beyond the environment: Chromium, and axe-core."""

import os
import shutil
import subprocess
from pathlib import Path

from course_tools.paths import CACHE

AXE_VERSION = "4.10.3"
AXE = CACHE / f"axe-{AXE_VERSION}/node_modules/axe-core/axe.min.js"
# Playwright keeps a Chromium of its own here, when the system has none.
os.environ.setdefault("PLAYWRIGHT_BROWSERS_PATH", str(CACHE / "browsers"))


def chromium() -> Path | None:
    """The system's Chromium. None leaves the choice to Playwright."""
    found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    return Path(found) if found else None


def main() -> None:
    if not AXE.exists():
        subprocess.run(["npm", "install", "--prefix", AXE.parents[2], f"axe-core@{AXE_VERSION}"], check=True)
    if chromium():
        return
    # conda-forge has no Chromium. Root is a container or a CI machine, where a system package is at home.
    if os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run("apt-get update && apt-get install --yes chromium fonts-dejavu-core", shell=True, check=True)
    else:
        subprocess.run(["playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    main()
