"""Where things are kept, and how to reach a database."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None


def default_home() -> Path:
    return Path(os.environ.get("SUPPLYGRAPH_HOME") or platformdirs.user_data_dir("supplygraph"))


def cache() -> Path:
    folder = Path(os.environ.get("SUPPLYGRAPH_CACHE") or platformdirs.user_cache_dir("supplygraph"))
    return folder.expanduser().resolve()
