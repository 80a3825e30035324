"""Every command, query and snippet in the docs runs, and the docs name all that there is."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import supplygraph
from docs import generate
from supplygraph.cli import main
from supplygraph.cypher import library
from supplygraph.scoring.evidence.signals import SIGNALS
from tests.support import Neo4j, cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
FIRST_DAY, ON_THE_DEMO = PAGES[0].read_text().split("## The demo")


def snippets(page):
    return re.findall(r"^```(sh|console|cypher|python)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def without_figures(text):
    return re.sub(r"[\d.]+", "", text).split()


def run_page(page):
    """Shell lines that are not the product's, such as `make` and `docker`, are left out. Returns what was printed."""
    printed = {}
    for language, text in snippets(page):
        if language == "python":
            exec(text, {})
        elif language == "cypher":
            with supplygraph.connect() as graph:
                assert graph.query(cypher=text), text
        elif language == "console":
            command, _, shown = text.partition("\n")
            assert without_figures(cli(*shlex.split(command)[2:]).stdout) == without_figures(shown)
        else:
            for line in re.findall(r"^supplygraph (.*)", text, re.MULTILINE):
                printed[line] = cli(*shlex.split(line, comments=True), input="s\nq\n").stdout
    return printed


@pytest.fixture
def empty_home(local_server, monkeypatch, tmp_path):
    local_server.start()
    with Neo4j(local_server.address) as database:
        database.wipe()
    monkeypatch.setenv("SUPPLYGRAPH_HOME", str(local_server.home))
    monkeypatch.chdir(shutil.copytree(ROOT / "docs" / "example", tmp_path / "example"))


@pytest.mark.usefixtures("empty_home")
class TestRunning:
    def test_the_readmes_first_day(self):
        printed = run_page(FIRST_DAY)
        for command, name in (
            ("spend", "GBP 414,576.39"),
            ("recommend", "Paid for"),
            ("find", "Morning Loaf"),
            ("needs", "Stonecrop Mill"),
        ):
            assert name in next(output for line, output in printed.items() if line.startswith(command))

    def test_spend(self):
        assert all(run_page((ROOT / "docs" / "spend.md").read_text()).values())

    @pytest.mark.slow
    def test_the_afternoon_ends_in_a_shortlist(self):
        printed = run_page((ROOT / "docs" / "your-data.md").read_text())
        (local,) = (output for line, output in printed.items() if "town=Ambermouth" in line)
        listed = re.findall(r"^ +\d+ (.+?) +not known ", local, re.MULTILINE)
        assert "Snowline Laundry" in listed
        assert "Oven Door Bakers" not in listed
        with supplygraph.connect() as graph:
            offered = {inference.name for inference in graph.recommend("Dune Hotel", "suppliers")}
        assert "Snowline Laundry" in offered
        assert not {"Barley & Rye", "Tern Brewery"} & offered
        assert Path("shortlist.xlsx").exists()
        (spend,) = (output for line, output in printed.items() if "r.amount" in line)
        assert re.search(r"Barley & Rye +1,?800", spend)

    @pytest.mark.slow
    def test_the_rest_on_the_sample(self):
        assert {language for language, _ in snippets(ON_THE_DEMO)} == {"sh", "console", "cypher", "python"}
        pages = [ON_THE_DEMO, *(page.read_text() for page in PAGES[1:] if page.stem not in ("your-data", "spend"))]
        assert all(output for page in pages for output in run_page(page).values())

    @pytest.mark.floors
    def test_the_demo_on_iwsc(self, data):
        assert "Ralph, Li, Wills and Green" in cli("demo", data / "iwsc" / "IWSC.json").stdout
        asked = "recommend", "--text", "We build motor yachts", "--relation", "suppliers"
        names = [found["name"] for found in json.loads(cli(*asked, "--top", 20, "--format", "json").stdout)]
        assert "Sea Sure Ltd" in names
        assert sum(bool(re.search("Marine|Yacht", name)) for name in names[:10]) >= 5


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("reference", [f"`{name}`" for name in main.commands]),
        ("exploring", [f"`{query.name}`" for query in library.queries()]),
        ("scoring", SIGNALS),
    ],
)
def test_nothing_is_undocumented(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text()
    assert [name for name in names if name not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("path", generate.PAGES, ids=lambda path: path.name)
def test_the_generated_pages_are_up_to_date(path):
    assert path.read_text() == generate.PAGES[path](), "run `make docs`"
