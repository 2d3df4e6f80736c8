"""Time and peak memory to load a table, beside pandas.read_csv. Takes the path of bench-tables, and --quick."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3
BLOCK = 100_000
# Its time leaves out starting Python. It reads text as categories and numbers as float32, as Espalier does.
PEER = """
import sys, time, pandas
path, separator, decimal, encoding = sys.argv[1:]
types = {f"x{i}": "float32" for i in range(8)} | {"count": "float32", "city": "category", "label": "category"}
began = time.perf_counter()
table = pandas.read_csv(path, sep=separator, decimal=decimal, encoding=encoding, dtype=types)
print(time.perf_counter() - began, file=sys.stderr)
print(len(table), "rows")
"""
FORMS = {"clean": (",", ".", "utf-8", "\n"), "semicolons, decimal commas, UTF-16, CRLF": (";", ",", "utf-16", "\r\n")}


def write(path, rows, form):
    """Eight fractions, a whole number with gaps, one of 50 cities, and one of three classes."""
    separator, decimal, encoding, newline = form
    draw = random.Random(0)
    with path.open("w", encoding=encoding, newline=newline) as file:
        print(*(f"x{i}" for i in range(8)), "count", "city", "label", sep=separator, file=file)
        block = "".join(
            separator.join(
                [
                    *(f"{draw.gauss(0, 10):.5f}".replace(".", decimal) for _ in range(8)),
                    str(draw.randrange(1000)) if draw.random() > 0.02 else "",
                    f"Città {draw.randrange(50)}",
                    draw.choice(["low", "middle", "high"]),
                ]
            )
            + "\n"
            for _ in range(BLOCK)
        )
        for _ in range(rows // BLOCK):
            file.write(block)


def measure(command, rows):
    """Seconds and megabytes."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        said, found = process.stderr.read(), process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    if not found.startswith(f"{rows} rows"):
        sys.exit(f"{command[0]} did not read the table: {found}{said}")
    return float(said.split()[-1]), usage.ru_maxrss * 1024 / 1e6


def compare(reader, path, rows, form):
    ours, peer = [reader, path, "label"], [sys.executable, "-c", PEER, path, *form[:3]]
    rounds = [(measure(ours, rows), measure(peer, rows)) for _ in range(ROUNDS)]
    for i, unit in enumerate(["seconds", "MB at the peak"]):
        pairs = [(mine[i], theirs[i]) for mine, theirs in rounds]
        ratios = [mine / theirs for mine, theirs in pairs]
        mine, theirs = map(statistics.median, zip(*pairs, strict=True))
        ratio = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"  {unit}: {mine:.4g} against pandas' {theirs:.4g}; ratio {ratio}", flush=True)


def main(folder, reader, quick):
    path = folder / "table.csv"
    for rows in [1_000_000] if quick else [1_000_000, 10_000_000]:
        for name, form in FORMS.items():
            write(path, rows, form)
            print(f"{rows:,} rows of 11 columns, {name}, {path.stat().st_size / 1e6:.0f} MB", flush=True)
            compare(reader, path, rows, form)


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary), sys.argv[1], "--quick" in sys.argv)
