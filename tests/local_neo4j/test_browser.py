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
    expect(page.locator("[data-testid=guidesDrawer] input")).to_be_visible()


def run_editor(page):
    frames = page.locator("[data-testid=frame]")
    before = frames.count()
    page.locator("[data-testid=editor-Run]").first.click()
    expect(frames).to_have_count(before + 1)
    return frames.first


class Guide:
    """The guide as a user works it. It notes which of its boxes have been run."""

    def __init__(self, page):
        self.page, self.drawer, self.not_run = page, page.locator("[data-testid=guidesDrawer]"), set()
        self._note_boxes()

    def turn(self):
        self.drawer.get_by_test_id("guideNextSlide").click()
        self._note_boxes()

    def _note_boxes(self):
        self.not_run |= {text.strip() for text in self.drawer.locator("pre.runnable").all_inner_texts()}

    def type(self, text):
        self.drawer.locator("input").fill("")
        self.drawer.locator("input").press_sequentially(text)

    def run(self, label):
        box = self.drawer.locator("pre.runnable").filter(has_text=label).first
        self.not_run.discard(box.inner_text().strip())
        self.page.locator("[data-testid=frame]").evaluate_all("all => all.forEach(frame => frame.dataset.old = '')")
        box.locator("i").click()
        frame = self.page.locator("[data-testid=frame]:not([data-old])")
        expect(frame.get_by_test_id("rawParamData").or_(frame.get_by_test_id("frame-loaded-contents"))).to_be_visible()
        assert frame.get_by_text("Warn", exact=True).count() == 0
        return frame


def captions(frame):
    expect(frame.locator("g.relationship").first).to_be_attached()
    return frame.locator("g.relationship text")


@pytest.mark.slow
def test_the_whole_guide(local_sample, local_server, page, write):
    company = 'Sailor\'s "Rest"'
    local_sample.add(company, "A small seaside hotel with a restaurant.")
    local_sample.load(
        write("paid.csv", "Date,Supplier,Category,Amount\n2025-01-02,Millrace Bakery,Rolls,70\n"), to_company=company
    )
    local_sample.reject(company, "Windle Grain", "suppliers")
    local_sample.accept(company, "Heron House", "owners")
    local_sample.read(write("about.txt", quote := "Our largest supplier is Redwood Yard."), about=company)
    local_sample.expand()
    log_in(page, local_server, local_server.browser)
    guide = Guide(page)

    guide.type("nobody")
    expect(guide.run("Choose this")).to_contain_text('"found": "No company has a name')
    guide.type("SAILOR'S \"re")
    expect(guide.run("Choose this")).to_contain_text('"found": "Sailor')
    keep_picture(page, "guide-1")

    guide.turn()
    for relation in (Relation.CUSTOMERS, Relation.COMPETITORS, Relation.SUPPLIERS):
        guide.run(f"=> '{relation}'")
        offered = local_sample.query("partners", {"company": company, "relation": relation})
        likeliest = [row for row in offered if row["basis"] == "inferred"][:3]
        drawn = guide.run("// Draw them")
        for row in likeliest:
            expect(captions(drawn).filter(has_text=f"? {row['confidence']}").first).to_be_attached()
        expect(captions(drawn)).to_have_count(len(likeliest) + sum(row["basis"] != "inferred" for row in offered))
    expect(drawn.locator("g.node circle.b-outline").first).to_have_attribute("fill", "#dcebfa")
    drawn.get_by_title("Collapse the node properties display").click()
    keep_picture(page, "guide-2")
    listed = guide.run("// List them").locator("table")
    expect(listed).to_contain_text(likeliest[1]["reason"])
    expect(listed).not_to_contain_text("Windle Grain")
    expect(guide.run("// List those").locator("table")).to_contain_text('"Windle Grain""rejected"')

    guide.turn()
    expect(guide.run("// Give the reason").locator("table")).to_contain_text(quote)
    guide.type("windle")
    expect(captions(guide.run("// Draw its routes"))).to_have_text(["not\N{RATIO} buys"])
    guide.type(likeliest[1]["name"].lower())
    expect(guide.run("// Give the reason").locator("table")).to_contain_text(likeliest[1]["reason"])
    drawn = captions(guide.run("// Draw its routes"))
    expect(drawn.filter(has_text="?")).to_contain_text([f"? {likeliest[1]['confidence']}"])
    expect(drawn.filter(has_text="like").first).to_be_attached()
    keep_picture(page, "guide-3")

    guide.turn()
    expect(guide.run("// List its group").locator("table")).to_contain_text("Heron House")
    expect(guide.run("// List its spend").locator("table")).to_contain_text('"Rolls"70')
    expect(captions(guide.run("// Draw its group"))).to_have_text(["owns"])
    keep_picture(page, "guide-4")
    assert guide.not_run == set()
    expect(guide.drawer.get_by_test_id("guideNextSlide")).to_be_disabled()

    for _ in ("close", "open"):
        page.get_by_test_id("navigationGuides").click()
    expect(guide.drawer).to_contain_text("4. Group and spend")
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
            assert {confidence for _, _, _, confidence, *_ in rows} == {claim.confidence}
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
