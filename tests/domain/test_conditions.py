from datetime import date

import pytest

from supplygraph.domain.conditions import Condition
from supplygraph.support.errors import InputError


@pytest.mark.parametrize(
    ("text", "passes", "fails"),
    [
        ("country=GB,IE", ["GB", "ie", ["FR", "IE"]], ["G", None]),
        ("country=NA", ["NA"], ["", None]),
        ("town~troup", ["Port Troupe"], ["Ryde", None]),
        ("employees>=50", [50, 50.5, "200"], [49, "many", None]),
        ("Staff==42", [42, "42"], [4, None]),
        ("band= >10", [">10"], [10, 11, None]),
        ("Staff <= 10", [10, 9], [11, None]),
        ("town<>Ryde", ["Cowes"], ["Ryde", None]),
        ("until>=2026-12-26", [date(2026, 12, 26), "2027-01-01", None], [date(2026, 12, 25), "soon"]),
        ("until<2026", [date(2025, 12, 31)], [date(2026, 1, 1), None]),
        ("since<=2019", [date(2019, 12, 31), 2019], [date(2020, 1, 1), None]),
        ("since=2019-06", [date(2019, 6, 30)], [date(2019, 7, 1), None]),
        ("dates>2025-06-30", [[date(2024, 1, 1), date(2025, 7, 1)]], [[date(2025, 6, 30)]]),
        ("product=rye flour", ["white flour; Rye flour"], ["rye flour mix"]),
        ("code=007", ["007", 7], ["7"]),
        ("town!=Ryde", ["Cowes"], ["ryde", None]),
    ],
)
def test_conditions(text, passes, fails):
    assert list(map(Condition.parse(text).holds, passes + fails)) == [True] * len(passes) + [False] * len(fails)


@pytest.mark.parametrize(
    "text",
    ["country", "=GB", "employees>=many", "a>>1", "a=>1", "a=<1", "a=~b", "a===1", "a!~b", "a>nan", "a>2025-02-30"],
)
def test_an_unreadable_condition_is_quoted(text):
    with pytest.raises(InputError, match=text):
        Condition.parse(text)
