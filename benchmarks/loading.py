"""Loading listed companies with their vectors, beside the first release. Usage: `[SIZE]`."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import listed_companies, synthetic_edges
from benchmarks.report import ratio, seconds, table
from benchmarks.stage import own_server, write_files
from tests.promises import release

RELEASED = "d3e7352"


def timings(package: Path, folder: Path) -> list[float]:
    """From a new process, on a new server: the companies, their edges, and both again."""
    companies, edges = ["companies.csv", "--vectors", "vectors.npy"], ["edges.csv"]
    with own_server() as server:

        def load(*arguments):
            done = release.run(
                package,
                "supplygraph",
                "load",
                "--home",
                server.home,
                *arguments,
                cwd=folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
            assert done.returncode == 0, done.stderr

        return [seconds(load, *arguments) for arguments in (companies, edges, companies + edges)]


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 36_000
    with TemporaryDirectory() as name:
        listed, vectors = listed_companies(size)
        links = synthetic_edges(listed)
        write_files(Path(name), listed, vectors, links)
        old, new = (
            timings(package, Path(name)) for package in (release.unpack(RELEASED, Path(name, "old")), release.ROOT)
        )
    works = f"{size:,} companies, vectors given", f"{len(links):,} edges", "both again, unchanged"
    table(
        "Loading",
        ["", RELEASED, "now"],
        [[w, f"{a:.1f} s", ratio(b, a)] for w, a, b in zip(works, old, new, strict=True)],
    )
