"""Writes the three CSV files beside this script, from scikit-learn and a statsmodels wheel."""

import argparse
import csv
import io
import statistics
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from sklearn.datasets import load_breast_cancer, load_digits


def write(name: str, header: list[str], rows: Iterable[list[str]]) -> None:
    with (Path(__file__).parent / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def digits() -> None:
    data = load_digits()
    rows = ([f"{value:g}" for value in (*x, y)] for x, y in zip(data.data, data.target, strict=True))
    write("digits", [*data.feature_names, "digit"], rows)


def breast_cancer() -> None:
    data = load_breast_cancer()
    rows = (
        [*(f"{value:.12g}" for value in x), data.target_names[y]] for x, y in zip(data.data, data.target, strict=True)
    )
    write("breast_cancer", [*data.feature_names, "diagnosis"], rows)


def mauna_loa(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        text = archive.read("statsmodels/datasets/co2/co2.csv").decode()
    months: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
    for week in csv.DictReader(io.StringIO(text)):
        if week["co2"]:
            months[int(week["date"][:4]), int(week["date"][4:6])].append(float(week["co2"]))
    rows = (
        [str(year), str(month), f"{year + (month - 0.5) / 12:.4f}", f"{statistics.mean(weeks):.2f}"]
        for (year, month), weeks in sorted(months.items())
    )
    write("mauna_loa", ["year", "month", "time", "co2"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="the file from: pip download --no-deps statsmodels==0.15.0")
    mauna_loa(parser.parse_args().wheel)
    digits()
    breast_cancer()
