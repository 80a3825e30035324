"""Who probably supplies, buys from and competes with any company: explained inferences in Neo4j.

Start with `connect()`. Every result type and error can be imported from here.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from supplygraph.api.exported import *  # noqa: F403
else:

    def __getattr__(name):
        # Imported late, so that `--help` need not load the driver.
        if name == "__all__" or name == "connect" or name[:1].isupper():
            for module in ("support.errors", "api", "api.exported"):  # the lightest first
                found = vars(import_module(f"supplygraph.{module}"))
                if name in found and (name != "__all__" or module == "api.exported"):
                    return found[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*globals(), *__getattr__("__all__")]
