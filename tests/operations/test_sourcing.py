"""`find` and `needs`, with no known edge."""

import json

import pytest

from supplygraph import InputError

SEPARATORS = "It also produces lithium-ion battery separators, and food wrap."
FIRMS = [
    ("Broad Group", f"Broad Group builds houses and sells medicines. It runs hotels. {SEPARATORS}", "JP"),
    ("Thin Films", "Thin Films manufactures separators for lithium batteries.", "KR"),
    ("Coatwell", "Coatwell makes slitting machines for manufacturers of lithium battery separators.", "JP"),
    ("Cellco", "Cellco assembles power packs using lithium battery separators.", None),
    ("Spin & Dry", "Spin & Dry manufactures household washers and dryers.", "GB"),
    ("Loaf Ltd", "Loaf Ltd is a commercial bakery that produces bread and rolls.", "GB"),
    ("Quern", "Quern is a flour mill that produces wheat flour and malt.", "GB"),
    ("Far Quern", "Far Quern produces wheat flour at its flour mills.", "FR"),
    ("Towers", "Towers owns and leases office buildings.", "GB"),
]


@pytest.fixture
def listed(graph):
    graph.load([dict(zip(("name", "description", "country"), row, strict=True)) for row in FIRMS], source="firms")
    return graph


def test_only_makers_are_listed_with_the_sentence_that_says_so(db, listed):
    result = db.cli("find", "lithium battery separators", "--format", "json")
    found = json.loads(result.stdout)
    assert {own["name"] for own in found} == {"Broad Group", "Thin Films"}
    assert ("Only 2 companies" in result.stderr, "Left out: 2 companies" in result.stderr) == (True, True)
    assert SEPARATORS in [own["quote"] for own in found]
    assert {(own["known"], own["confidence"]) for own in found} == {(None, None)}
    assert listed.find("machines that wash clothes")[0].name == "Spin & Dry"


def test_those_that_are_only_near_in_meaning_are_not_said_to_offer_it(db, sample):
    said = db.cli("find", "yacht hire").stderr
    assert ("1 has those words" in said, "to offer that" in said) == (True, False)


def test_for_marks_known_suppliers_and_gives_the_rest_the_confidence_of_recommend(sample):
    found = sample.find("laundry", for_="Gullrock Hotel")
    known = {own.id for own in sample.exposure("Gullrock Hotel", tiers=1).known}
    assert [own.id for own in found if own.known] == [own.id for own in found if own.id in known] != []
    offered = {own.id: own.confidence for own in sample.recommend("Gullrock Hotel", "suppliers", top=50)}
    both = [own for own in found if own.id in offered]
    assert [own.confidence for own in both] == [offered[own.id] for own in both] != []


def test_where_says_how_many_lacked_the_value(db, listed):
    result = db.cli("find", "battery separators", "--where", "country=KR", "--show", "country", "--format", "csv")
    assert ("Thin Films" in result.stdout, "Broad Group" in result.stdout) == (True, False)
    assert "1 company" in result.stderr


def test_a_phrase_is_only_text_and_an_edit_counts_at_once(db, listed):
    assert listed.find('flour AND (mill" OR *:*) \\')[0].name.endswith("Quern")
    assert listed.find("zxqv") == []
    with pytest.raises(InputError, match="a few words"):
        listed.find(" ?! ")
    db("MATCH (c:Company {name: 'Towers'}) SET c.description = 'Towers makes church organs.'")
    assert listed.find("church organs")[0].quote == "Towers makes church organs."


def test_needs_names_what_a_bakery_buys_and_who_sells_it(db, listed):
    before = db.dump()
    result = listed.needs("Loaf Ltd", where="country=GB")
    assert (result.industry.code, result.industry.basis) == ("311810", "text")
    (flour,) = (need for need in result.needs if need.name.startswith("Flour"))
    assert [own.name for own in flour.companies] == ["Quern"]
    assert not [own for own in result.needs if own.code.startswith(("42", "53", "55"))]
    assert "US" in db.cli("needs", "Loaf Ltd").stdout
    assert db.dump() == before
    buyers = listed.needs(text="We mill wheat into flour", sells=True).needs
    assert "Loaf Ltd" in [own.name for need in buyers for own in need.companies]


def test_the_industry_can_be_given_or_read_from_a_column(listed):
    for given in ("311812", "bread bakeries"):
        industry = listed.needs("Towers", industry=given).industry
        assert (industry.code, industry.basis) == ("311810", "given")
    listed.load([{"name": "Towers", "NAICS code": "336111"}], source="codes")
    industry = listed.needs("Towers").industry
    assert (industry.code, industry.basis) == ("336111", "column")
    with pytest.raises(InputError, match="industry="):
        listed.needs("Towers", industry="0")


def test_four_digits_are_read_by_the_columns_name_or_asked_about(listed):
    listed.load([{"name": "Towers", "SIC": 5411}, {"name": "Quern", "NAICS": 5411}], source="codes")
    assert [listed.needs(name).industry.code for name in ("Towers", "Quern")] == ["445000", "541100"]
    with pytest.raises(InputError, match=r"Legal services.*Food and beverage stores.*SIC 5411"):
        listed.needs(industry="5411")
    grocer = listed.needs(industry="SIC 5411")
    assert {need.purpose for need in grocer.needs} == {"resale"}
    assert "Loaf Ltd" in [own.name for need in grocer.needs for own in need.companies]


def test_a_report_with_no_company_says_so(listed, tmp_path):
    listed.needs(industry="238220", where="country=KR", top=1, out=tmp_path / "needs.html")
    page = (tmp_path / "needs.html").read_text()
    assert ("Plumbing" in page, "No company in this graph" in page, "None." in page) == (True, True, False)


def test_with_no_list_recommend_points_to_them(db, listed):
    advice = db.cli("recommend", "Loaf Ltd", "--relation", "suppliers").stderr
    assert ("needs" in advice, "find" in advice) == (True, True)
