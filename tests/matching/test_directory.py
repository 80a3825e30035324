import pytest

from benchmarks.names import accuracy
from supplygraph.matching.directory import Directory
from supplygraph.operations.match import match_names


def fits(typed, *names):
    directory = Directory()
    for name in names:
        directory.add(f"id of {name}", name)
    return sorted(directory.names[id_] for id_ in directory.find(typed))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("COCA COLA CO (THE)", "The Coca-Cola Company"),
        ("Wal Mart Stores", "Walmart Stores, Inc."),
        ("Deere and Co", "Deere & Company"),
        ("MERCK & CO", "Merck & Co., Inc."),
        ("Nestle SA", "Nestlé S.A."),
        ("ORSTED A/S", "Ørsted"),
        ("Siemens AG", "Siemens Aktiengesellschaft"),
        ("Tata Sons Pvt Ltd", "Tata Sons Private Limited"),
        ("NIKE INC  -CL B", "NIKE, Inc."),
        ("Acme", "Acme GmbH & Co. KG"),
        ("Eni SpA", "Eni S.p.A."),
        ("ENI SPA", "Eni S.p.A."),
        ("HARBOUR SPA", "Harbour Spa Ltd"),
        ("Acme GmbH u. Co KG", "Acme GmbH & Co. KG"),
        ("株式会社山田", "山田"),
    ],
)
def test_spellings_of_one_name(typed, name):
    assert fits(typed, name, "Another Ltd") == [name]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Acme Inc", "Acme GmbH"),
        ("Acme Co Ltd", "Acme Co Inc"),
        ("Acme GmbH", "Acme GmbH & Co. KG"),
        ("Acme GmbH & Co. KG", "Acme GmbH"),
        ("Acme AG & Co. KG", "Acme AG"),
        ("Acme Sdn. Bhd.", "Acme Bhd"),
        ("Acme Sp. z o.o. sp.k.", "Acme Sp. z o.o."),
        ("HARBOUR SPA", "Harbour"),
        ("Lee Ong", "Lee"),
        ("Acme UK Ltd", "Acme Ltd"),
        ("Acme Holdings", "Acme"),
        ("Tidewater Spa", "Tidewater Inc"),
        ("C++ Ltd", "C Ltd"),
        ("Limited", "The Company"),
        ("バール工業", "パール工業"),
        ("Йога", "Иога"),
        ("कमल", "कमाल"),
        ("!!", "??"),
        ("+1", "-1"),
        ("V1-23", "V12-3"),
        ("NOK.AS", "NOK"),
    ],
)
def test_names_that_differ(typed, name):
    assert fits(typed, name) == []


def test_the_closest_kind_of_fit_wins_and_a_tie_is_no_link():
    assert fits("ACME INC.", "Acme Incorporated", "Acme", "Acme GmbH") == ["Acme Incorporated"]
    assert fits("acme", "Acme Inc", "Acme GmbH") == ["Acme GmbH", "Acme Inc"]


@pytest.mark.parametrize(
    ("typed", "status", "note"),
    [
        ("C E F A S", "check", "initials"),
        ("Fisheries Lab (CEFAS)", "check", ""),
        ("Jones Bros Ltd t/a Quayside Linen", "check", "another of its names"),
        ("CENTRE FOR ENVIRONMENT FISH", "check", "cut off"),
        ("IBM United Kingdom Ltd", "new", "a relative of IBM"),
    ],
)
def test_variants_are_offered_but_not_linked(typed, status, note):
    directory = Directory()
    for name in ("Centre for Environment, Fisheries and Aquaculture Science", "Quayside Linen", "IBM"):
        directory.add(name, name)
    (found,) = match_names(directory, [typed])
    assert (found.status, note in found.note) == (status, True)


@pytest.mark.floors
def test_real_typed_names(data):
    linked, precision, among_three = accuracy()
    assert (linked >= 0.82, precision >= 0.99, among_three >= 0.985) == (True, True, True)
