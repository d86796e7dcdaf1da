"""Records NumPy's draws in draws.json. Run it with `./course exec python PATH/record.py`.

Each stream answers the same calls in order, so a call that uses one word too many spoils the rest.
Only the last few values of a long draw are kept.
"""

import json
from pathlib import Path

import numpy as np

CALLS = [
    ("random", 3),
    ("integers", 0, 10, 3),
    ("uniform", -3.0, 5.5, 3),
    ("normal", 1.0, 2.0, 3),
    ("integers", 7, 8, 2),
    ("integers", -5, 3_000_000_000, 101),
    ("integers", 0, 2**32, 3),
    ("integers", -(2**62), 2**62 + 2**60, 100),
    ("permutation", 1),
    ("permutation", 2000),
    ("choice", 6, 6),
    ("choice", 2000, 100),
    ("choice", 20_000, 400),
    ("choice", 20_000, 401),
    ("choice", 10_001, 10_001),
    ("normal", 0.0, 1.0, 1_000_000),
    ("bytes", 7),
    ("random", 1),
]


def draw(rng, name, *args):
    if name == "choice":
        return rng.choice(*args, replace=False)
    if name == "bytes":
        return np.frombuffer(rng.bytes(*args), np.uint8)
    if name == "integers" and isinstance(rng, np.random.RandomState):
        return rng.randint(*args)
    return getattr(rng, name)(*args)


def record(kind, seed):
    rng = np.random.default_rng(seed) if kind == "Generator" else np.random.RandomState(seed)
    draws = [draw(rng, *call) for call in CALLS]
    return {
        "kind": kind,
        "seed": seed,
        "last": [values[-4:].tolist() for values in draws],
        "sum": [values.sum(dtype=float) for values in draws],
    }


streams = [record("Generator", seed) for seed in (0, 7, 2**64 - 3)]
streams += [record("RandomState", seed) for seed in (0, 2**32 - 1)]
recorded = {"version": 1, "numpy": np.__version__, "calls": CALLS, "streams": streams}
Path(__file__).with_name("draws.json").write_text(json.dumps(recorded) + "\n")
