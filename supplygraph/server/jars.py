"""Neo4j's jars, fetched by their coordinates and checked against `jars.lock`. They are GPL-3, so never bundled."""

from __future__ import annotations

import hashlib
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from supplygraph.domain.errors import SetupError
from supplygraph.domain.places import cache
from supplygraph.domain.progress import progress

log = logging.getLogger(__name__)

NEO4J_VERSION = "5.26.30"
_ATTEMPTS = 3


class Jar(NamedTuple):
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def path(self) -> Path:
        if self.artifact == "neo4j-browser":
            return browser_jar()
        return library() / ("-".join(filter(None, self[1:])) + ".jar")

    def matches(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def library() -> Path:
    return cache() / f"neo4j-{NEO4J_VERSION}" / "lib"


def browser_jar() -> Path:
    return library().parent / "browser.jar"


def locked() -> list[Jar]:
    lines = resources.files(__package__).joinpath("jars.lock").read_text(encoding="utf-8").splitlines()
    entries = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(sha256, *coordinates.split(":")) for coordinates, sha256 in entries]


def missing() -> list[Jar]:
    return [jar for jar in locked() if not jar.matches(jar.path)]


def fetch() -> None:
    """Download whatever is absent or damaged. A jar reaches its place only after its hash has been checked."""
    library().mkdir(parents=True, exist_ok=True)
    with FileLock(library().parent / "download.lock"):
        wanted = missing()
        if not wanted:
            return
        log.info("Downloading Neo4j %s (%d files) into %s", NEO4J_VERSION, len(wanted), library().parent)
        with ThreadPoolExecutor(8) as pool, progress("Neo4j", len(wanted), "files") as bar:
            for _ in pool.map(_download, wanted):
                bar.update(1)
        shutil.rmtree(library().parent / "partial", ignore_errors=True)


def _download(jar: Jar) -> None:
    from jgo.maven import MavenContext

    staging = library().parent / "partial" / jar.sha256
    mirror = os.environ.get("SUPPLYGRAPH_MAVEN_MIRROR")
    cause = "it does not match its checksum"
    for _ in range(_ATTEMPTS):
        shutil.rmtree(staging, ignore_errors=True)  # jgo would take a truncated file for a whole one
        remotes = {"mirror": mirror.rstrip("/")} if mirror else None
        maven = MavenContext(repo_cache=staging, local_repos=[], remote_repos=remotes, timeout=60)
        try:
            component = maven.project(jar.group, jar.artifact).at_version(jar.version)
            downloaded = component.artifact(classifier=jar.classifier).resolve()
        except (OSError, RuntimeError) as error:
            cause = type(error).__name__
            continue
        if jar.matches(downloaded):
            downloaded.replace(jar.path)
            return
    raise SetupError(
        f"Cannot download {jar.artifact} {jar.version} ({cause}). Check the connection and try again, "
        "or name a Maven mirror in SUPPLYGRAPH_MAVEN_MIRROR."
    )
