"""The errors a caller can meet. Each message says what to do about it."""


class SupplyGraphError(Exception):
    """The root of every expected failure. Its `fields` are the options that its message names."""

    exit_code = 1
    fields: tuple[str, ...] = ()


class InputError(SupplyGraphError):
    """A file, option or query cannot be used."""


class UsageError(InputError):
    """Options are missing, or cannot go together."""

    exit_code = 2


class EmptyGraphError(InputError):
    """There is no graph yet, or it has no companies."""


class UnknownCompanyError(InputError):
    """An id or name matches no company, or several."""


class OutputError(SupplyGraphError, OSError):
    """A file cannot be written. Whatever had its name is as it was."""


class DatabaseError(SupplyGraphError):
    """Neo4j cannot be reached, or refused the work."""


class SetupError(SupplyGraphError):
    """The local server, Java or an encoder cannot be fetched or run."""


class LeaseError(SupplyGraphError):
    """Another job is writing to the graph."""

    exit_code = 75


class CancelledError(SupplyGraphError):
    """The call was cancelled. What it had written is whole, and running it again does the rest."""


class SupplyGraphWarning(UserWarning):
    """The call succeeded, but something deserves a look. The same text goes to the `supplygraph` logger."""
