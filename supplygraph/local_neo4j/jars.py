"""Neo4j's jars, fetched by their coordinates and checked against `jars.lock`. They are GPL-3, so never bundled."""

import hashlib
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from supplygraph.domain.places import cache
from supplygraph.support.context import progress
from supplygraph.support.errors import SetupError

log = logging.getLogger(__name__)

NEO4J_VERSION = "5.26.30"
_RETRIES = 2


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

    @property
    def maven_path(self) -> str:
        name = "-".join(filter(None, [self.artifact, self.version, self.classifier]))
        return f"{self.group.replace('.', '/')}/{self.artifact}/{self.version}/{name}.jar"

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
        with ThreadPoolExecutor(8) as pool, progress("Neo4j", len(wanted), "files") as advance:
            for _ in pool.map(_download, wanted):
                advance(1)


def _download(jar: Jar) -> None:
    import pooch

    pooch.get_logger().setLevel(logging.ERROR)
    name = jar.path.name
    store = pooch.Pooch(
        jar.path.parent, "", {name: f"sha256:{jar.sha256}"}, {name: f"{_repository()}/{jar.maven_path}"}, _RETRIES
    )
    try:
        store.fetch(name, downloader=pooch.HTTPDownloader(timeout=60))
    except (OSError, ValueError) as error:
        cause = type(error).__name__ if isinstance(error, OSError) else "it does not match its checksum"
        raise SetupError(
            f"Cannot download {jar.artifact} {jar.version} ({cause}). Check the connection and try again, "
            "or name a Maven mirror in SUPPLYGRAPH_MAVEN_MIRROR."
        ) from error


def _repository() -> str:
    # The project holds no registry's address, and this constant is all that it uses of jgo.
    from jgo.constants import MAVEN_CENTRAL_URL

    return (os.environ.get("SUPPLYGRAPH_MAVEN_MIRROR") or MAVEN_CENTRAL_URL).rstrip("/")
