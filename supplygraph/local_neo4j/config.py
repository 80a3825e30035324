"""The server's ports, memory and settings file."""

from __future__ import annotations

import socket
from importlib import resources
from pathlib import Path
from string import Template
from typing import NamedTuple

import psutil


class Ports(NamedTuple):
    bolt: int = 7687
    http: int = 7474

    def or_free(self) -> Ports:
        """Return these ports, with any that is in use replaced by a free one."""
        with socket.socket() as bolt, socket.socket() as http:
            return Ports(_bind(bolt, self.bolt), _bind(http, self.http))


def _bind(probe: socket.socket, port: int) -> int:
    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # as Java does, so a port just closed is free
    try:
        probe.bind(("127.0.0.1", port))
    except OSError:
        probe.bind(("127.0.0.1", 0))
    return int(probe.getsockname()[1])


def heap_megabytes() -> int:
    """Size the heap to the machine, as Neo4j refuses to start if heap and page cache exceed its memory."""
    return min(3072, psutil.virtual_memory().total // 2**20 // 4)


def write_settings(folder: Path, ports: Ports) -> None:
    template = Template(resources.files(__package__).joinpath("neo4j.conf").read_text(encoding="utf-8"))
    lines = template.substitute(ports._asdict(), page_cache=heap_megabytes() * 2 // 3).splitlines()
    overridden = custom_settings(folder)  # a repeated setting stops the start
    kept = [line for line in lines if line.partition("=")[0] not in overridden]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "neo4j.conf").write_text("\n".join([*kept, *_custom_lines(folder), ""]), encoding="utf-8")


def custom_settings(folder: Path) -> dict[str, str]:
    return {key.strip(): value.strip() for key, _, value in (line.partition("=") for line in _custom_lines(folder))}


def _custom_lines(folder: Path) -> list[str]:
    custom = folder / "custom.conf"
    return custom.read_text(encoding="utf-8-sig").splitlines() if custom.exists() else []
