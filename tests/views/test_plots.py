import os

from playwright.sync_api import expect

NAME = "</script><b>"


def test_every_plot_draws_offline_and_names_stay_text(sample, page, tmp_path):
    sample.add(NAME, "A small seaside hotel with a restaurant.")
    plots = {
        "map": {"colour": "sector"},
        "routes": {"company": NAME, "relation": "suppliers"},
        "scores": {"scorer": "tsr-e"},
        "scorers": {"scorer": "tsr-e", "relation": "competitors"},
        "descriptions": {},
    }
    for kind, options in plots.items():
        sample.plot(kind, tmp_path / f"{kind}.html", **options)
        page.goto((tmp_path / f"{kind}.html").as_uri())
        expect(page.locator(".js-plotly-plot .gtitle")).to_have_count(2 if kind == "routes" else 1, timeout=60_000)
        if kind == "routes":
            expect(page.locator(".gtitle").first).to_contain_text(NAME)
            expect(page.locator(".gl-container canvas").last).to_be_attached()
            spot = page.evaluate("""() => {
                const plot = document.querySelector('.js-plotly-plot'), {xaxis: x, yaxis: y} = plot._fullLayout;
                const dot = plot._fullData.at(-1), box = plot.getBoundingClientRect();
                return [box.x + x._offset + x.l2p(dot.x[0]), box.y + y._offset + y.l2p(dot.y[0])];
            }""")
            page.mouse.move(*spot, steps=3)
            expect(page.locator(".hovertext").first).to_contain_text(NAME)
        if folder := os.environ.get("SUPPLYGRAPH_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{kind}.png", full_page=True)
    assert (page.outside, page.errors) == ([], [])
