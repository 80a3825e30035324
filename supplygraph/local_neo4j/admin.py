"""Running Neo4j's Java programs."""

import os
import subprocess
from pathlib import Path

from supplygraph.local_neo4j import jars
from supplygraph.local_neo4j.java import find_java
from supplygraph.support.errors import SetupError


def java_command(*class_path: Path) -> list[str]:
    opens = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")]
    entries = os.pathsep.join(map(str, [*class_path, jars.library() / "*"]))
    return [str(find_java()), *opens, "-Dfile.encoding=UTF-8", "-cp", entries]


def java_environment(root: Path) -> dict[str, str]:
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("NEO4J_")}
    return inherited | {"NEO4J_HOME": str(root), "NEO4J_CONF": str(root / "conf")}


def admin(root: Path, *arguments: str) -> None:
    """Run `neo4j-admin` on the server under `root`."""
    command = [*java_command(), "-XX:TieredStopAtLevel=1", "org.neo4j.cli.AdminTool", *arguments]
    done = subprocess.run(command, env=java_environment(root), cwd=root, capture_output=True, text=True, check=False)
    if done.returncode:
        lines = [line for line in (done.stderr or done.stdout).splitlines() if line and "--verbose" not in line]
        raise SetupError(f"neo4j-admin {' '.join(arguments[:2])} failed: {' '.join(lines[-2:])}")
