"""Codes, guesses from descriptions, and the lines that `needs` lists."""

import pytest

from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.roles import roles
from supplygraph.domain.values import Company
from supplygraph.embedding.choose import open_encoder
from supplygraph.industries.codes import naics_spread, sic_spread, spread_of
from supplygraph.industries.placement import place
from supplygraph.industries.purchases import largest_lines
from supplygraph.industries.tables import concordance, tables


def codes(rows):
    return [tables().codes[row] for row in rows]


def bought(code):
    return codes(line.industry for line in largest_lines(naics_spread(code), 10, sells=False))


@pytest.mark.parametrize(
    ("code", "largest"),
    {
        "513210": "511200",
        "517112": "517210",
        "449": "4B0000",
        "455": "452000",
        "456110": "446000",
        "458": "448000",
    }.items(),
)
def test_a_code_of_2022_finds_its_industry(code, largest):
    assert codes(naics_spread(code).industries) == [largest]


def test_a_code_is_spread_over_the_industries_that_it_covers():
    assert codes(naics_spread("531").industries) == ["531ORE", "531HST"]
    assert codes(naics_spread("236220").industries)[0] == "2332A0"
    plumbers = naics_spread("238220")
    assert (max(plumbers.shares) < 0.3, sum(plumbers.shares)) == (True, pytest.approx(1))


@pytest.mark.parametrize(
    ("code", "largest"), {"5411": "445000", "3721": "336411", "111": "1111B0", "2800": "325412"}.items()
)
def test_a_sic_code_is_read_with_or_without_its_zero(code, largest):
    assert codes(sic_spread(code).industries)[0] == largest


def test_a_british_sic_code_is_not_read_as_an_american_one():
    assert sic_spread("47110") is None


def test_every_row_of_the_tables_names_real_codes():
    for name in ("sic", "naics_editions"):
        assert [code for olds in concordance(name).values() for code in olds if not spread_of("", [code])] == []
    assert [code for row in concordance("trade_terms").values() for code in row if not tables().among(code).any()] == []


def test_needs_are_what_a_buyer_would_source():
    hotel, drinks = bought("721110"), bought("312111")
    assert "314120" in hotel
    assert not [code for code in hotel + drinks if code.startswith(("51", "52", "55", "3363", "3344"))]
    assert "336411" in bought("481111")


def sold(code):
    return {tables().codes[line.industry]: line.share for line in largest_lines(naics_spread(code), 10, sells=True)}


def test_wholesalers_do_not_dilute_the_other_customers_shares():
    steel = sold("331110")
    assert (steel["336370"], "423A00" in steel) == (pytest.approx(0.09, abs=0.015), True)


def test_drug_wholesalers_are_named_as_such_and_buy_no_chips():
    assert tables().names[tables().codes.index("424200")].endswith("wholesalers")
    assert ("424200" in sold("334413"), "334413" in bought("424210")) == (False, False)


def test_building_trades_buy_their_own_materials():
    assert "333414" in bought("238220")[:3]
    assert "333414" not in bought("238160")[:3]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("It designs and manufactures jetliners, military aircraft, satellites and missile systems.", "336411"),
        ("A real estate investment trust that owns centres leased to supermarkets.", "531ORE"),
    ],
)
def test_the_first_thing_that_it_sells_decides(text, code):
    vectors = open_encoder(DEFAULT_ENCODER.name).encode([text])
    assert codes(place([Company("a", "A", text)], vectors).industry[0, :1]) == [code]


def test_a_description_is_split_by_role():
    found = roles("It makes cans using recycled aluminium. It sells lids to brewers; and offers design services.")
    assert found == ("It makes cans; It sells lids; and offers design services", "brewers", "recycled aluminium")
