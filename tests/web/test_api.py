"""The JSON API and the server's guards, through a real HTTP client."""

import io
import json
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import openpyxl
import pytest

from supplygraph.dispatch import remote
from tests.web.serving import TOKEN, finished, serving, upload

LEDGER = "Date,Buyer,Supplier,Category,Amount\n2025-01-05,Us,Mill,Flour,10.5\n2025-02-06,Us,Dairy,Milk,4\n"


def test_every_request_needs_the_token_and_this_host_and_origin(workbench, client):
    with httpx.Client(base_url=workbench.url, trust_env=False) as stranger:
        paths = ("/", "/openapi.json", "/static/workbench.js", "/?token=wrong")
        assert {stranger.get(path).status_code for path in paths} == {401}
        assert stranger.post(f"/api/overview?token={TOKEN}").status_code == 401
        signed_in = stranger.get(f"/spend?token={TOKEN}&by=month")
        assert (signed_in.headers["location"], "HttpOnly" in signed_in.headers["set-cookie"]) == (
            "/spend?by=month",
            True,
        )
        assert "default-src 'none'" in stranger.get("/spend").headers["content-security-policy"]
    assert client.get("/spend", headers={"host": "other.example"}).status_code == 400
    for origin in ("http://other.example", "http://localhost:1", "null"):
        assert client.post("/api/overview", headers={"origin": origin}).status_code == 403
    assert client.post("/name", data={"name": "Bo", "next": "//other.example"}).headers["location"] == "/"


@pytest.mark.parametrize(
    ("operation", "body", "status"),
    [
        ("query", {"cypher": "RETURN 1"}, 422),
        ("spend", {"out": "report.xlsx"}, 422),
        ("load", {"files": ["ledger.csv"]}, 400),
        ("load", {"files": [], "rates": "rates.csv"}, 422),
        ("expand", {"digest": "digest.html"}, 422),
        ("backup", {"path": "graph.dump"}, 404),
        ("env", {}, 404),
        ("spend", {"top": 0}, 422),
        ("spend", [], 422),
    ],
)
def test_no_path_or_cypher_can_be_named(client, operation, body, status):
    answer = client.post(f"/api/{operation}", json=body)
    assert (answer.status_code, "error" in answer.json()) == (status, True)


def test_the_description_has_every_operation_with_its_options(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert paths.keys() >= {f"/api/{name}" for name in remote.operations()}
    schema = paths["/api/impact"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert (schema["properties"]["tiers"]["maximum"], "for" in schema["properties"]) == (6, True)


def test_answers_are_those_of_the_commands(db, sample, client):
    for name, body, words in [
        ("recommend", {"company": "hotel-5", "relation": "suppliers"}, ["hotel-5", "--relation", "suppliers"]),
        ("impact", {"company": ["farm-1"], "for": "bakery-1"}, ["farm-1", "--for", "bakery-1"]),
        ("company", {"company": "hotel-1"}, ["hotel-1"]),
    ]:
        assert client.post(f"/api/{name}", json=body).json() == json.loads(
            db.cli(name, *words, "--format", "json").stdout
        )
    book = openpyxl.load_workbook(io.BytesIO(client.post("/api/spend", json={"out": "xlsx"}).content))
    assert "By supplier" in book.sheetnames
    failed = client.post("/api/spend", json={"since": "soon"})
    assert (failed.status_code, failed.json()["fields"]) == (400, ["since"])


@pytest.mark.slow
def test_ten_people_at_once_lose_no_verdict_and_one_can_be_undone(sample, workbench, client):
    asked = client.post("/api/questions", json={"count": 20}).json()

    def answer(number):
        with workbench.client(f"person{number}") as own:
            claims = (
                {key: question[key] for key in ("company", "other", "relation")} for question in asked[number::10]
            )
            return [(own.post("/api/accept", json=claim), own.get("/company?id=hotel-5")) for claim in claims]

    with ThreadPoolExecutor(10) as pool:
        answers = [pair for pairs in pool.map(answer, range(10)) for pair in pairs]
    assert {response.status_code for pair in answers for response in pair} == {200}
    assert len({verdict.by for verdict in sample.verdicts()}) == 10
    client.post("/api/undo", json={"receipt": answers[0][0].json()["receipt"]})
    assert len(sample.verdicts()) == 19


@pytest.mark.slow
def test_an_upload_waits_for_an_expand_which_can_be_cancelled(sample, client):
    running, second = (client.post("/api/expand", json={"full": True}) for _ in range(2))
    loading = client.post("/api/load", json={"files": [upload(client, "../../ledger.csv", LEDGER)]})
    assert loading.json()["state"] == "waiting"
    assert client.delete(f"/api/jobs/{second.json()['job']}").json()["state"] == "cancelled"
    loaded = finished(client, loading)
    assert (finished(client, running)["state"], loaded["result"]["money"]["added"]) == ("done", 14.5)
    assert loaded["result"]["notes"][0].startswith("ledger.csv:")
    assert client.post("/api/overview").json()["stale"]

    corrected = upload(client, "ledger.csv", LEDGER.replace("10.5", "11.5"))
    assert finished(client, client.post("/api/load", json={"files": [corrected]}))["state"] == "done"
    assert sample.spend("Us").total == 15.5


@pytest.mark.slow
def test_stopping_the_server_finishes_a_load_and_a_proxy_names_people(db, sample, address, tmp_path):
    with serving(address, tmp_path, "--user-header", "X-User") as server, server.client("Mallory") as client:
        claim = {"company": "hotel-5", "other": "laundry-1", "relation": "suppliers", "by": "Mallory"}
        assert client.post("/api/accept", json=claim).status_code == 400
        assert client.post("/api/accept", json=claim, headers={"x-user": "Ann"}).json()["by"] == "Ann"
        client.post("/api/expand", json={"full": True})
        client.post("/api/load", json={"files": [upload(client, "ledger.csv", LEDGER)]})
        server.process.send_signal(signal.SIGTERM)
        server.process.wait(120)
    assert sample.spend("Us").total == 14.5
    assert db("MATCH (lease:SupplyGraphLease) RETURN lease.holder") == [(None,)]


@pytest.mark.slow
def test_an_unrelated_ledger_under_a_used_name_takes_no_money_away_unasked(graph, client):
    def load(text):
        return finished(client, client.post("/api/load", json={"files": [upload(client, "ledger.csv", text)]}))

    assert load(LEDGER)["state"] == "done"
    other = load("Date,Buyer,Supplier,Category,Amount\n2025-01-02,Us,Roofer,Roofs,7\n2025-02-09,Us,Glazier,Glass,9\n")
    assert "was loaded before, with mostly other rows" in other["error"]
    assert graph.spend().total == 14.5
