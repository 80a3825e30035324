"""Running a block function over many blocks: here, or on a Dask cluster."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from supplygraph.support.context import spell
from supplygraph.support.errors import SetupError

Shared = TypeVar("Shared")
Block = TypeVar("Block")
Result = TypeVar("Result")


class BlockMap(Protocol):
    def __call__(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        """Yield `function(shared, block)` for each block, in order."""


def map_here(function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]) -> Iterator[Result]:
    return (function(shared, block) for block in blocks)


@contextmanager
def block_map(scheduler: str | None) -> Iterator[BlockMap]:
    if scheduler is None:
        yield map_here
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise SetupError(f"{spell('scheduler')} needs Dask. In the checkout, run: pip install '.[cluster]'") from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
        client.wait_for_workers(1, timeout=30)
    except (OSError, ValueError) as error:
        raise SetupError(
            f"No Dask scheduler with a worker answers at {scheduler}. Check {spell('scheduler')}."
        ) from error

    def map_on_cluster(
        function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        # A task rather than scattered data, so that the scheduler can make it again when its worker dies.
        common = client.submit(pickle.loads, pickle.dumps(shared), pure=False)
        ahead = 2 * sum(client.nthreads().values()) + 1  # results must not pile up faster than they are written
        pending: deque[Any] = deque()
        for block in blocks:
            pending.append(client.submit(function, common, block, pure=False))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    with client:
        yield map_on_cluster
