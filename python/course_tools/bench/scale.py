"""The scale study: its errors up to a million patches, and how its time and memory grow."""

import csv

from course_tools.bench.process import measure, study

COUNTS = (2_000, 5_000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000)
SHORTER = 100_000


def run() -> None:
    """Runs each length in a process of its own, so that each has its own peak of memory."""
    program = study("scale")
    short, long = (measure([program, *(str(n) for n in COUNTS if n <= last)]) for last in (SHORTER, COUNTS[-1]))
    print("| Patches, m = 1,000 | Nyström | Fourier, paired | Time so far |\n|---:|---:|---:|---:|")
    for row in csv.DictReader(long.output.splitlines()):
        nystrom, fourier, seconds = (float(row[name]) for name in ("nystrom", "fourier", "seconds"))
        print(f"| {int(row['patches']):,} | {nystrom:.2f}° | {fourier:.2f}° | {seconds:.1f} s |")
    print("\n| Whole run | Time | Processor time | Peak memory |\n|---|---:|---:|---:|")
    for count, cost in ((SHORTER, short), (COUNTS[-1], long)):
        print(
            f"| {count:,} patches | {cost.seconds:.1f} s | {cost.processor_seconds:.1f} s | {cost.megabytes:.0f} MB |"
        )
    growth = (long.seconds / short.seconds, long.processor_seconds / short.processor_seconds)
    print(f"| Growth | {growth[0]:.1f} | {growth[1]:.1f} | {long.megabytes / short.megabytes:.2f} |")
