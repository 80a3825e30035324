"""An option is declared once, and every front end agrees with that declaration."""

import ast
import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import supplygraph
from supplygraph.cli import main
from supplygraph.operations.requests.base import REQUESTS
from tests.support import cli

PACKAGE = Path(supplygraph.__file__).parent
ALIASES = {"self", "relations", "more", "interval"}


@pytest.mark.parametrize("name", [*REQUESTS, "expand_every"])
def test_a_method_takes_exactly_the_options_of_its_request(name):
    request = REQUESTS[name.removesuffix("_every")]
    parameters = inspect.signature(getattr(supplygraph.SupplyGraph, name)).parameters
    declared = {option.name: option for option in request.options()}
    assert parameters.keys() - ALIASES == declared.keys() | ({"yes"} if request.asks else set())
    for key, option in declared.items():
        if parameters[key].default not in (None, inspect.Parameter.empty):
            assert parameters[key].default in (option.default, *(option.default if option.repeatable else ())), key
    operation = getattr(import_module(request.module), request.operation)
    assert list(inspect.signature(operation).parameters) == ["session", "request", "context"]


def test_every_operation_has_a_command():
    assert REQUESTS.keys() - {name.replace("-", "_") for name in main.commands} == {"questions", "undo"}


def test_only_the_command_line_spells_a_flag():
    def texts(file):
        tree = ast.parse(file.read_text())
        declared = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.keyword) and node.arg == "flag"}
        docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
        return [str(node.value) for node in constants if id(node) not in declared | docstrings]

    options = {name for command in main.commands.values() for option in command.params for name in option.opts}
    files = [file for file in PACKAGE.rglob("*.py") if file.parent.name != "cli"]
    assert [text for file in files for text in texts(file) if options & {*re.findall(r"--[\w-]+", text)}] == []


def test_an_error_names_its_field_as_the_caller_spells_it():
    with pytest.raises(supplygraph.InputError, match="count= must be") as caught:
        supplygraph.connect().runs(-1)
    assert caught.value.fields == ("count",)
    assert "--last must be" in cli("runs", "--last", -1, status=1).stderr


def test_help_loads_no_heavy_library():
    code = "import sys, supplygraph.cli; print(*{'neo4j', 'numpy', 'pandas', 'rich'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
