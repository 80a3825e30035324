"""Progress and warnings, on standard error."""

import logging

import click

from supplygraph.views.text import printable

log = logging.getLogger("supplygraph")


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        click.echo(prefix + printable(self.format(record)), err=True)


_handler = _Handler()


def show_messages(*, quiet: bool = False) -> None:
    log.addHandler(_handler)
    log.setLevel(logging.WARNING if quiet else logging.INFO)
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # its failures are reported as ours
