"""Commands about the server."""

import shlex
from typing import Any

import click

from supplygraph.cli.common import Invocation, command, format_option, tell
from supplygraph.operations.requests import server as requests


@command(requests.DemoRequest, local=True)
@format_option
def demo(call: Invocation[Any]) -> None:
    from supplygraph.views.reports import print_demo

    call.show(call.run(), print_demo)


@command(requests.UpRequest)
@format_option
def up(call: Invocation[Any]) -> None:
    call.show(call.run())


@command(requests.DownRequest, local=True)
def down(call: Invocation[bool]) -> None:
    where = call.session.where
    tell(f"Stopped the server in {where}." if call.run() else f"No server is running in {where}.")


@command(requests.StatusRequest)
@format_option
def status(call: Invocation[Any]) -> None:
    call.show(call.run())


@command(requests.EnvRequest)
@format_option
def env(call: Invocation[Any]) -> None:
    settings = call.run()
    call.show(settings, lambda _: click.echo("\n".join(f"export {k}={shlex.quote(v)}" for k, v in settings.items())))


@command(requests.DoctorRequest)
@format_option
def doctor(call: Invocation[Any]) -> None:
    call.show(checks := call.run())
    if not all(check.ok for check in checks):
        raise SystemExit(1)


@command(requests.BackupRequest)
def backup(call: Invocation[None]) -> None:
    call.run()
    tell(f"Saved the database in {call.session.where} to {call.parsed['path']}.")


@command(requests.RestoreRequest)
def restore(call: Invocation[None]) -> None:
    call.run()
    tell(f"Restored {call.parsed['path']} to {call.session.where}.")
