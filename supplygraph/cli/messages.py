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


def show_messages(level: int = logging.INFO) -> None:
    log.addHandler(_handler)
    _handler.setLevel(level)
    log.setLevel(min(level, logging.WARNING))
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # its failures are reported as ours
