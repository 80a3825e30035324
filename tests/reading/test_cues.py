"""What the default reader makes of a sentence. The sentences are fictional and model-written."""

import pytest

from supplygraph.domain.documents import HEADING, LIST_ITEM
from supplygraph.reading.authors import author_of
from supplygraph.reading.claims import Author, findings
from supplygraph.reading.cue_table import CUES
from supplygraph.reading.lists import listed
from supplygraph.reading.names import CompanyIndex, NameFinder

NAMES = {
    "us": "Tarn Devices, Inc.",
    "alder": "Alder Technologies Corporation",
    "birch": "Birchwood Foundry Company Limited",
    "cedar": "Cedar & Sons plc",
    "orn": "Ørn Énergie",
    "jordan": "Jordan Ltd",
    "target": "Target Corporation",
}
INDEX, AUTHOR = CompanyIndex((id_, [name]) for id_, name in NAMES.items()), Author("us", NAMES["us"])


def finder_for(*pages):
    return NameFinder(INDEX, " ".join(pages), lambda _: 1.0)


def found(*pages):
    return findings(pages, AUTHOR, finder_for(*pages))


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Our competitors include Alder, Nobody Known and Cedar & Sons plc.", "competitors alder, competitors cedar"),
        ("We compete with large suppliers such as Alder Technologies.", "competitors alder"),
        ("Alder Technologies Corp. and its affiliates accounted for 18% of our net sales.", "customers alder"),
        ("The Company's largest customers are Alder and Target.", "customers alder, customers target"),
        ("Tarn Devices purchases nothing. We buy all our castings from Birchwood Foundry Co., Ltd.", "suppliers birch"),
        ('Birchwood Foundry Company ("BFC") is old. Our wafers are manufactured by BFC.', "suppliers birch"),
        ("We are a wholly owned subsidiary of Cedar & Sons plc.", "owners cedar"),
        ("Our subsidiary, Alder Technologies Corporation, makes chips.", "subsidiaries alder"),
        ("Our suppliers include:\n• Alder Technologies\n• Cedar & Sons", "suppliers alder, suppliers cedar"),
        (
            "The following table shows our major customers:\nName 2025 2024\nAlder Technologies 21% 19%",
            "customers alder",
        ),
        (
            f"{HEADING}Our customers\n{LIST_ITEM}Alder\n{HEADING}Investors\n{LIST_ITEM}Cedar & Sons plc",
            "customers alder",
        ),
        ("Major customers\nAlder Technologies\t21%", "customers alder"),
        ("In a competitive market, our largest customer is Alder.", "customers alder"),
        ("We buy chips from\nAlder and sell sensors to Cedar & Sons plc.", "customers cedar, suppliers alder"),
        ("Key sup-\npliers include Alder.", "suppliers alder"),
        ("We buy power from Ørn Énergie.", "suppliers orn"),
        ("We had no sales to Alder in 2023.", ""),
        ("We cannot buy chips from Alder.", ""),
        ("We stopped shipments to Alder in 2020.", ""),
        ("Until 2019, Alder was our largest customer.", ""),
        ("Alder was our customer, but is no longer.", ""),
        ("Our past customers include Alder.", ""),
        ("We expect to begin shipments to Alder in 2026.", ""),
        ("We terminated the following suppliers in 2022:\n• Alder", ""),
        ("Cedar & Sons plc is a supplier to Alder.", ""),
        ("Ms. Lee managed sales to Alder at her last employer.", ""),
        ("Our customer service software is Alder.", ""),
        ("We compete for talent with Alder.", ""),
        ("We no longer sell parts to Alder Technologies.", ""),
        ("We do not compete with Alder Technologies.", ""),
        ("Our former customers include Alder Technologies.", ""),
        ("Potential competitors include Alder Technologies.", ""),
        ("We may compete with Alder Technologies one day.", ""),
        ("Their competitors include Alder Technologies.", ""),
        ("Sales to Jordan rose.", ""),
        ("We sell apps to Alder's users.", ""),
        ("Mr. Lee was an engineer at Alder Technologies, and our lenders include Cedar & Sons plc.", ""),
        ("In 2019 we sold our chip business to Alder Technologies.", ""),
    ],
)
def test_a_passage(text, claims):
    assert ", ".join(sorted(f"{claim.relation} {claim.id}" for claim in found(text))) == claims


@pytest.mark.parametrize("cue", CUES, ids=lambda cue: cue.example)
def test_each_cue_reads_its_example(cue):
    assert [(claim.relation, claim.id) for claim in found(cue.example)] == [(cue.relation, "alder")]


def test_a_sentence_runs_on_over_lines_and_pages_and_is_quoted_whole():
    first = (
        "Annual Report\nAn opening.\nIn every market in which we operate, our principal competitors include Alder\n1"
    )
    pages = first, "Annual Report\nTechnologies and Quillon Systems Inc.\n2", "Annual Report\nThe end.\n3"
    quote = "In every market in which we operate, our principal competitors include "
    quote += "Alder Technologies and Quillon Systems Inc."
    assert [(c.id, c.name, c.quote, c.page) for c in found(*pages)] == [
        ("alder", "Alder Technologies", quote, 1),
        (None, "Quillon Systems Inc.", quote, 1),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "#\tName\n1\tAlder Technologies\n2\t3Q\n3\tCedar & Sons plc",
        "| Alder Technologies | US |\n| Total Quillon | FR |\n| Cedar & Sons plc | GB |",
        "Confidential\nAlder Technologies, USA\n3Q\nCedar & Sons plc\nFormer suppliers\nJordan Ltd",
        "Supplier list\nAlder Technologies\nQuillon\nCedar & Sons plc",
        "Supplier Name\tCountry\nAlder Technologies (1)\tUS\nQuillon\tFR\nCedar & Sons plc\tGB",
        "Name Address\nAlder Technologies 1 Main St,\nRyde\nQuillon Ltd. 2 High St\nCedar & Sons plc 3 Quay Road",
    ],
)
def test_every_company_of_a_list_is_a_claim(text):
    assert [claim.id for claim in listed([text], AUTHOR, "suppliers", finder_for(text))] == ["alder", None, "cedar"]


@pytest.mark.parametrize(
    ("stem", "text", "author"),
    [
        ("alder", "", "alder"),
        ("Tarn_Devices_annual_report_2025", "", "us"),
        ("scan-17", "FORM 10-K\nCedar & Sons plc\n(Exact name of registrant)", "cedar"),
        ("about", "Tarn Devices\nWe buy from Alder.", "us"),
        ("notes", "We buy from Alder Technologies Corporation.", None),
    ],
)
def test_the_author_is_told_from_the_files_name_or_its_first_page(stem, text, author):
    assert author_of(stem, text, INDEX, NAMES) == author
