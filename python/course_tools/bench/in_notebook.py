"""The seven workloads in a notebook cell, beside the same source in a release build."""

import json
import math

from course_tools import session
from course_tools.bench import methods
from course_tools.paths import NOTEBOOKS, ROOT

SOURCE = ROOT / "crates/studies/src/bin/speed/workloads.rs"
# The two sides take turns, so that a busy moment does not fall on one of them alone.
ROUNDS = 3
CALL = f"""for (name, seconds, norm) in time_workloads({methods.RUNS})? {{
    println!("{{name}} {{seconds}} {{norm}}");
}}"""


def printed(kernel: session.Session, source: str) -> str:
    ran = kernel.run(source)
    if ran.failure:
        raise SystemExit(f"The cell failed: {ran.failure}")
    return "".join(output.text for output in ran.outputs if output.get("name") == "stdout")


def run() -> None:
    """Prints the best time of each side. The clock runs inside the cell, so compiling it is not counted."""
    methods.build()
    in_cell: dict[str, list[float]] = {}
    in_release: dict[str, list[float]] = {}
    with session.start(NOTEBOOKS) as kernel:
        printed(kernel, SOURCE.read_text())
        for _ in range(ROUNDS):
            release = json.loads(methods.speed("time", str(methods.RUNS)))
            for line in printed(kernel, CALL).splitlines():
                name, seconds, norm = line.split()
                if not math.isclose(float(norm), release[name]["norm"], rel_tol=1e-9):
                    raise SystemExit(f"The answers for {name} differ: {norm}, {release[name]['norm']}")
                in_cell.setdefault(name, []).append(float(seconds))
                in_release.setdefault(name, []).append(release[name]["seconds"])

    print(f"| Work, best of {ROUNDS * methods.RUNS} runs | In a cell | Release build | Times as long |")
    print("|---|---:|---:|---:|")
    for name, title in methods.WORKLOADS.items():
        a, b = min(in_cell[name]), min(in_release[name])
        print(f"| {title} | {1000 * a:.1f} ms | {1000 * b:.1f} ms | {a / b:.2f} |")
