"""The assistant's tools, through a real client."""

import os
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

from supplygraph.mcp import tools


@pytest.mark.slow
def test_a_client_can_read_with_evidence_but_not_write(db, sample):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "supplygraph", "mcp"], env=os.environ | db.environment
    )

    async def talk():
        async with Client(server) as client:
            calls = [("company", {"company": "hotel-5"}), ("accept", {}), ("query", {"cypher": "RETURN 1"})]
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    listed, (profile, *refused) = anyio.run(talk)
    assert {tool.name for tool in listed} >= {"search", "recommend", "spend", "impact", "group"}
    assert not {"out", "cypher"} & {name for tool in listed for name in tool.input_schema["properties"]}
    assert all(partner["reason"] or partner["sources"] for partner in profile.structured_content["result"]["partners"])
    assert [answer.is_error for answer in refused] == [True, True]


def test_a_long_answer_is_cut_and_says_so(sample):
    found = tools.answer(sample._session, "questions", {"count": 500})
    assert len(str(found)) < 1.2 * tools.MOST_CHARACTERS
    assert len(found["result"]) + found["left_out"]["result"] == len(sample.questions(count=500))
