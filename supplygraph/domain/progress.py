"""Progress bars, which show on a terminal only."""

from typing import Any


def progress(label: str, total: int, unit: str) -> Any:
    """A context manager with `update(done)`."""
    from tqdm import tqdm

    return tqdm(desc=label, total=total, unit=f" {unit}", leave=False, delay=0.5, disable=None)
