import pytest

from supplygraph.domain.conditions import Condition
from supplygraph.domain.errors import InputError


@pytest.mark.parametrize(
    ("text", "passes", "fails"),
    [
        ("country=GB,IE", ["GB", "ie", ["FR", "IE"]], ["G", None]),
        ("country=NA", ["NA"], ["", None]),
        ("town~troup", ["Port Troupe"], ["Ryde", None]),
        ("employees>=50", [50, 50.5, "200"], [49, "many", None]),
        ("Staff==42", [42, "42"], [4, None]),
        ("Staff=>10", [10, 11, ">10"], [9, None]),
        ("Staff =< 10", [10, 9], [11, None]),
        ("town<>Ryde", ["Cowes"], ["Ryde", None]),
        ("code=007", ["007", 7], ["7"]),
        ("town!=Ryde", ["Cowes"], ["ryde", None]),
    ],
)
def test_conditions(text, passes, fails):
    assert list(map(Condition.parse(text).holds, passes + fails)) == [True] * len(passes) + [False] * len(fails)


@pytest.mark.parametrize("text", ["country", "=GB", "employees>=many", "a>>1", "a=~b", "a===1", "a!~b", "a>nan"])
def test_an_unreadable_condition_is_quoted(text):
    with pytest.raises(InputError, match=text):
        Condition.parse(text)
