"""Who probably supplies, buys from and competes with any company: explained inferences in Neo4j."""

from typing import TYPE_CHECKING, Any

from supplygraph.domain.errors import SupplyGraphError

if TYPE_CHECKING:
    from supplygraph.api import SupplyGraph, connect

__all__ = ["SupplyGraph", "SupplyGraphError", "connect"]


def __getattr__(name: str) -> Any:
    # Imported late, so that `--help` need not load the driver.
    if name in __all__:
        from importlib import import_module

        return getattr(import_module("supplygraph.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
