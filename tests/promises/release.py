"""Running a released version from the repository's history. Usage: `COMMIT MODULE [ARGUMENT...]`."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def unpack(commit, folder):
    """The package as it was at `commit`."""
    archive = subprocess.run(["git", "archive", commit, "supplygraph"], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def run(folder, module, *arguments, environment=None, **options):
    """Run a module with the unpacked package in place of the checkout's."""
    own = {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)]), **(environment or {})}
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | own, text=True, check=False, **options)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as unpacked:
        sys.exit(run(unpack(sys.argv[1], unpacked), *sys.argv[2:]).returncode)
