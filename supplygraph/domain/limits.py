"""Sizes past which input is refused."""

ID_LENGTH = 1_000
NAME_LENGTH = 1_000  # names are indexed too, and an index key holds about 8 kB
DESCRIPTION_LENGTH = 100_000
COMMENT_LENGTH = 10_000
FILE_BYTES = 200 * 1024**2  # unpacked, and for all the files of one load
UPLOAD_BYTES = 200 * 1024**2
ROWS = 2_000_000
CELLS = 20_000_000
DOCUMENT_BYTES = 100 * 1024**2
DOCUMENT_PAGES = 2_000
TOP = 1_000
VOTERS = 1_000_000
RUNS = 1_000_000
INTERVAL_DAYS = 366
LEASE_SECONDS = 86_400
DIMENSIONS = 4096  # the vector index's
QUESTIONS = 1_000_000
TIERS = 6
INFERRED_PATHS = 20  # in each tier, by default
QUERY_SECONDS = 60  # by default
