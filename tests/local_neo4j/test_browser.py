"""Neo4j Browser in a real Chromium."""

from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

from supplygraph.domain.relations import Relation
from tests.support import Neo4j
from tests.views.pages import keep_picture

expect.set_options(timeout=120_000)


def log_in(page, server, url):
    page.goto(url)
    page.locator("[data-testid=password]").fill(server.address.password)
    page.locator("[data-testid=connect]").click()
    expect(page.locator("[data-testid=carousel]")).to_be_visible()


def run_editor(page):
    frames = page.locator("[data-testid=frame]")
    before = frames.count()
    page.locator("[data-testid=editor-Run]").first.click()
    expect(frames).to_have_count(before + 1)
    return frames.first


@pytest.mark.slow
def test_the_guide_leads_from_a_name_to_the_routes_behind_a_suggestion(local_sample, local_server, page):
    company = "Sailor's Rest"
    local_sample.add(company, "A small seaside hotel with a restaurant.")
    local_sample.accept(company, "Millrace Bakery", "suppliers")
    local_sample.expand()
    second = local_sample.recommend(company, "suppliers")[1]
    log_in(page, local_server, local_server.browser)
    guide = page.locator("[data-testid=carousel]")

    def step(typed=None, box=0, turn=True):
        if turn:
            page.locator("[data-testid=nextSlide]").click()
        if typed is not None:
            guide.locator("input").fill("")
            guide.locator("input").press_sequentially(typed)
        guide.locator("pre.runnable").nth(box).click()
        return run_editor(page)

    expect(step("nobody", turn=False)).to_contain_text('"found": "No company has a name')
    expect(step("SAILOR'S", turn=False)).to_contain_text(f'"found": "{company}')
    frame = step()
    expect(frame.locator("g.node").filter(has_text="Millrace")).to_be_visible()
    expect(frame.locator("g.node circle.b-outline").first).to_have_attribute("fill", "#dcebfa")
    expect(frame.locator("g.relationship").filter(has_text="buys?").first).to_be_attached()
    keep_picture(page, "guide-company")
    expect(step().locator("g.node").nth(2)).to_be_visible()
    expect(step(second.name.lower())).to_contain_text(f'"found": "{second.name}')
    expect(step().locator("table")).to_contain_text(second.reason)
    expect(step(box=1, turn=False).locator("g.relationship").filter(has_text="like").first).to_be_attached()
    keep_picture(page, "guide-routes")
    assert page.outside == []


@pytest.mark.parametrize("ranks", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_the_link_of_explain_draws_the_claim_that_it_shows_from_either_end(local_sample, local_server, ranks):
    with Neo4j(local_server.address) as db:
        pairs = db("MATCH (a {id: 'bakery-1'})-[r]-(b) WHERE r.rank <= $ranks RETURN DISTINCT a.id, b.id", ranks=ranks)
        asked = [local_sample.explain(*ends, r) for pair in pairs for ends in (pair, pair[::-1]) for r in Relation]
        linked = [shown for shown in asked if shown.link and shown.inferences and shown.inferences[0].rank]
        assert len(linked) > 3 * ranks + 1
        for shown in linked:
            rows, (claim,) = db(parse_qs(urlparse(shown.link).query)["arg"][0]), shown.inferences
            assert {confidence for confidence, _, _ in rows} == {claim.confidence}
            on_routes = {end for route in claim.routes[:3] for end in (route.similar, route.related)}
            assert {node["id"] for *_, path in rows for node in path.nodes} == {shown.company, shown.other, *on_routes}


@pytest.mark.slow
def test_the_link_of_explain_draws_any_pair(local_sample, local_server, page):
    awkward = "A&B #1 'x' \\ é"
    local_sample.add("Dune Hotel", "A small seaside hotel with a restaurant.", id=awkward)
    local_sample.expand()
    with Neo4j(local_server.address) as db:
        ((other,),) = db("MATCH ({id: $id})-[:INFERRED_CONSUMES {rank: 1}]->(b) RETURN b.id", id=awkward)
    log_in(page, local_server, local_sample.explain(awkward, other).link)
    expect(run_editor(page).locator("g.node").filter(has_text="Dune")).to_be_visible()
    assert page.outside == []
