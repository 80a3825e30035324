import pytest

from supplygraph.reading.descriptions import partners_in


@pytest.mark.parametrize(
    ("description", "partners"),
    [
        ("Sells apps for Apple's phones.", {}),
        ("Resells Apple computers, and repairs them.", {}),
        ("Sells cases to Apple's customers.", {}),
        ("Brings games to customers through mobile platforms, such as Apple.", {}),
        ("It no longer supplies Apple.", {}),
        ("Mills flour. It sells to Zarek Bread.", {"Zarek Bread": "customers"}),
        ("Supplies flour to Zarek Bread and Orvane Shops.", {"Zarek Bread": "customers", "Orvane Shops": "customers"}),
        ("Supplier of brake parts to Ford.", {"Ford": "customers"}),
        ("Quillon Mills buys its wheat from Upper Farm.", {"Upper Farm": "suppliers"}),
        ("The company's customers include Zarek Bread.", {"Zarek Bread": "customers"}),
        ("It has a supply agreement with Zarek Bread.", {"Zarek Bread": "partners"}),
        ("It competes with Stonecrop Mill.", {"Stonecrop Mill": "competitors"}),
    ],
)
def test_a_description_is_evidence_only_of_what_it_says(description, partners):
    assert partners_in(description, "Quillon Mills") == partners
