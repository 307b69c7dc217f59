"""Prints the tables of docs/speed.md."""

import argparse
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import commands, scanning
from benchmarks.rulings import write_library
from benchmarks.table import show

PARTS = ("reading", "sqlite", "postgresql", "workers")


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--rulings", type=int, default=5000, help="in the small library; the large has ten times more")
    parser.add_argument("--requests", type=int, default=100, help="for each page")
    parser.add_argument("--real", type=Path, metavar="FOLDER", help="also measure these rulings, as UTF-8 .txt files")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    size, parts, server = args.rulings, set(args.only), os.environ.get("DATABASE_URL", "")
    if not server.startswith("postgres"):
        print("DATABASE_URL names no PostgreSQL server, so only SQLite is measured.", file=sys.stderr)
        parts -= {"postgresql", "workers"}

    if "reading" in parts:
        real = [path.read_text(encoding="utf-8") for path in sorted(args.real.glob("*.txt"))] if args.real else []
        show("Reading", scanning.measure(min(size, 500), real))
    engines = [(name, url) for name, url in (("SQLite", ""), ("PostgreSQL", server)) if name.lower() in parts]
    with TemporaryDirectory(prefix="legalreview-bench-") as scratch:
        small = write_library(Path(scratch, "small"), size)
        large = write_library(Path(scratch, "large"), size * 10) if engines else small
        for name, url in engines:
            show(name, commands.at_two_sizes(url, small, large, size, args.requests))
            show(f"{name}, proposing", commands.proposing(url, small, large, size))
            show(f"{name}, one long ruling", commands.one_long_ruling(url))
            show(f"{name}, families", commands.families(url, max(size // 5, 30)))
            if args.real:
                show(f"{name}, real rulings", commands.real_rulings(url, args.real.resolve()))
        if "workers" in parts:
            show("PostgreSQL, through the task queue", commands.two_workers(server, small, size))


if __name__ == "__main__":
    main()
