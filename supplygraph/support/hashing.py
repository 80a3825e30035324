"""A hash that is the same in every process, which Python's own is not."""

from hashlib import blake2b


def stable_hash(text: str | bytes) -> int:
    """Return a hash of 56 bits, which fits an int64 and in practice differs for each text."""
    return int.from_bytes(blake2b(text.encode() if isinstance(text, str) else text, digest_size=7).digest())
