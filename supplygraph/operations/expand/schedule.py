"""Running a job again and again."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from supplygraph.domain import limits
from supplygraph.support.context import Context, using
from supplygraph.support.errors import CancelledError, DatabaseError, InputError, SupplyGraphError

log = logging.getLogger(__name__)
T = TypeVar("T")

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_RETRY_SECONDS = 30


def parse_interval(text: str) -> float:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([smhdw])", text.strip().lower())
    if not match or not float(match[1]):
        raise InputError(f"Cannot read the interval {text!r}. Write it like 90s, 15m, 1h or 1d.")
    seconds = float(match[1]) * _SECONDS[match[2]]
    if seconds > limits.INTERVAL_DAYS * _SECONDS["d"]:
        raise InputError(f"The interval {text!r} is over the limit of {limits.INTERVAL_DAYS}d.")
    return seconds


def repeat(job: Callable[[], T], seconds: float, rest: Callable[[], None], context: Context) -> Iterator[T]:
    """Yield each run's result, for ever. Bad input ends it only on the first run: all else may pass by the next."""
    first = True
    while True:
        started, wait = time.monotonic(), seconds
        try:
            yield job()
        except SupplyGraphError as error:
            if isinstance(error, CancelledError) or (first and isinstance(error, InputError)):
                raise
            wait = min(seconds, _RETRY_SECONDS) if isinstance(error, DatabaseError) else seconds
            with using(context):
                log.warning("%s Trying again in %.0f s.", error, wait)
            started = time.monotonic()
        except Exception:
            with using(context):
                log.exception("The run failed unexpectedly. Trying again in %.0f s.", wait)
        first = False
        rest()
        time.sleep(max(0, started + wait - time.monotonic()))
