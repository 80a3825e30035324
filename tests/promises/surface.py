"""What the user docs let programs rely on, one fact a line. To record a release:

python -m tests.promises.release COMMIT tests.promises.surface > tests/promises/surface.txt
"""

import dataclasses
import inspect
import json
import tempfile
from pathlib import Path

import click
from click.testing import CliRunner

import supplygraph
from supplygraph.cli import main

CALLS = [
    "demo --sample",
    "up",
    "status",
    "env",
    "doctor",
    "add Dune --text Hotel",
    "unload sample --dry-run",
    "expand",
    "runs",
    "recommend hotel-5",
    "explain bakery-1 hotel-1",
    "explain hotel-1 laundry-2",
    "accept hotel-5 laundry-1 --relation suppliers",
    "reject bakery-1 farm-1 --relation suppliers",
    "exposure hotel-1",
    "impact laundry-1 --inferred",
    "digest --since 2000",
    "find bread --for hotel-1",
    "needs bakery-1",
    "needs --industry boats",
    "query",
    *(f"evaluate --protocol {p} --scorer cosine --relation competitors" for p in ("cold", "warm", "paper")),
]
PAIRS = {"chains": ("bakery-1", "hotel-1"), "relying-on": ("bakery-1", "hotel-1")}
PAIRS |= dict.fromkeys(["likely-customers", "likely-suppliers"], ("bakery-1", ""))
GRAPH = """
    MATCH (c:Company) UNWIND keys(c) AS key RETURN 'Company.' + key AS fact
    UNION MATCH ()-[r]->() UNWIND keys(r) AS key RETURN type(r) + '.' + key AS fact"""


def commands():
    for name, command in {"": main, **main.commands}.items():
        yield f"command {name}"
        for parameter in command.params:
            if isinstance(parameter, click.Option):
                takes = "flag" if parameter.is_flag else "value"
                for spelling in (*parameter.opts, *parameter.secondary_opts):
                    yield f"option {name} {spelling} {takes}"
                yield from [f"option {name} {parameter.opts[0]} repeats"] * parameter.multiple
            else:
                yield f"argument {name} {[p for p in command.params if isinstance(p, click.Argument)].index(parameter)}"
            choices = getattr(parameter.type, "choices", ())
            yield from (f"choice {name} {parameter.opts[0]} {choice}" for choice in choices)


def arguments(name, function):
    yield f"method {name}"
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is not parameter.VAR_POSITIONAL:
            yield f"keyword {name} {parameter.name}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"position {name} {place} {parameter.name}"
        if parameter.default is not parameter.empty:
            yield f"default {name} {parameter.name} {parameter.default!r}"


def python():
    yield from arguments("connect", supplygraph.connect)
    for name, member in inspect.getmembers(supplygraph.SupplyGraph):
        if not name.startswith("_"):
            yield from arguments(name, member) if callable(member) else [f"property {name}"]
    for name in supplygraph.__all__:
        yield f"import supplygraph {name}"
        if dataclasses.is_dataclass(found := getattr(supplygraph, name)):
            yield from (f"field {name} {field.name}" for field in dataclasses.fields(found))


def fields(value, path):
    if isinstance(value, list):
        yield f"{path} is a list"
        for item in value:
            yield from fields(item, f"{path}[]")
    elif isinstance(value, dict) and not path.endswith(".names"):  # its keys are ids
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from fields(item, f"{path}.{key}")


def outputs(home):
    """Needs a home that is empty, or holds only the sample."""

    def run(*words):
        result = CliRunner().invoke(main, ["--home", str(home), *words, "--format", "json"], catch_exceptions=False)
        return json.loads(result.stdout)

    for call in CALLS:
        yield from fields(run(*call.split()), f"json {call.split()[0]} ")
    for query in run("query"):
        name = query["name"]
        company, other = PAIRS.get(name, ("hotel-1", "laundry-2"))
        values = {"company": company, "other": other, "supplier": "laundry-1"}
        yield from (f"query {name} takes {parameter}" for parameter in query["parameters"].split())
        given = [f"--param={key}={values[key]}" for key in query["parameters"].split() if key in values]
        rows = run("query", name, *given)
        assert rows, name
        yield from (f"query {name} returns {column}" for column in rows[0])
    yield from (f"graph {row['fact']}" for row in run("query", "--cypher", GRAPH))
    with tempfile.TemporaryDirectory() as folder, supplygraph.connect(home=home) as graph:
        for what in ("both", "known", "companies"):
            graph.export(path := Path(folder, f"{what}.jsonl"), what)
            yield from fields(json.loads(path.read_text().splitlines()[0]), f"export {what} ")


def surface(home):
    return {*commands(), *python(), *outputs(home)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as own:
        try:
            print("\n".join(sorted(surface(own))))
        finally:
            supplygraph.connect(home=own).down()
