"""Commands that put data in, take it out again, and tell which names are one company."""

from typing import Any

from supplygraph.cli.common import Invocation, command, format_option, tell
from supplygraph.operations.requests import data as requests
from supplygraph.support.wording import count, when


@command(requests.LoadRequest)
@format_option
def load(call: Invocation[Any]) -> None:
    _show_load(call)


@command(requests.AddRequest)
@format_option
def add(call: Invocation[Any]) -> None:
    _show_load(call)


@command(requests.AttachRequest)
@format_option
def attach(call: Invocation[Any]) -> None:
    _show_load(call)


@command(requests.UnloadRequest)
@format_option
def unload(call: Invocation[Any]) -> None:
    _show_load(call)


def _show_load(call: Invocation[Any]) -> None:
    from supplygraph.views.reports import print_load

    call.show(call.run(), print_load)


@command(requests.ReadRequest)
@format_option
def read(call: Invocation[Any]) -> None:
    from supplygraph.views.documents import print_read

    call.show(call.run(), print_read)


@command(requests.MatchRequest)
@format_option
def match(call: Invocation[Any]) -> None:
    from supplygraph.views import matches, terminal

    found = call.run()
    if call.parsed["form"] == "json":  # which has the candidates as a list
        terminal.print_rows(list(map(vars, found)), "json")
    else:
        call.show(found, lambda _: matches.print_matches(found, duplicates=call.parsed["file"] is None))


@command(requests.MergeRequest)
@format_option
def merge(call: Invocation[Any]) -> None:
    _show_merge(call, "Merged", "into")


@command(requests.UnmergeRequest)
@format_option
def unmerge(call: Invocation[Any]) -> None:
    _show_merge(call, "Took", "out of")


def _show_merge(call: Invocation[Any], verb: str, direction: str) -> None:
    result = call.run()
    edges = count(result.known_edges, "known edge") + when(result.own_edges, f" and {result.own_edges:,} of your own")
    done = f"{verb} {result.other_name} (id {result.other}) {direction} {result.keep_name}, with {edges}."
    call.show(result, lambda _: tell(f"{done} `expand` brings the inferences up to date."))
