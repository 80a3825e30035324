"""Sizes past which input is refused."""

ID_LENGTH = 1_000
NAME_LENGTH = 1_000  # names are indexed too, and an index key holds about 8 kB
DESCRIPTION_LENGTH = 100_000
FILE_BYTES = 2 * 1024**3
TOP = 1_000
