"""The start page: a search, what is in the graph, what is new, and what waits."""

import re
from urllib.parse import quote

from fastapi import APIRouter
from starlette.responses import Response

from supplygraph.domain import limits
from supplygraph.support.errors import InputError
from supplygraph.web.security import A_YEAR
from supplygraph.web.visit import AVisit
from supplygraph.web.workbench import NAME_COOKIE

router = APIRouter()

_ASKING = re.compile(r"^who (makes|does|sells|supplies|offers|provides)\b", re.IGNORECASE)
_LONGEST_NAME = 80


@router.get("/")
def start(visit: AVisit) -> Response:
    return visit.page("start.html", overview=visit.run("overview"), jobs=visit.bench.jobs.latest())


@router.get("/parts/news")
def news(visit: AVisit) -> Response:
    return visit.page("parts/news.html", digest=visit.run("digest"))


@router.get("/parts/names")
def names(visit: AVisit) -> Response:
    """The companies that fit what has been typed so far."""
    return visit.page("parts/names.html", named=visit.run("search", text=visit.get("q"), top=8))


@router.get("/search")
def search(visit: AVisit) -> Response:
    typed = visit.get("q")[: limits.NAME_LENGTH]
    phrase = _ASKING.sub("", typed).strip(" ?…")
    named = visit.run("search", text=typed) if not _ASKING.match(typed) else []
    is_a_name = any(found.name.casefold() == typed.casefold() for found in named)
    return visit.page("search.html", typed=typed, phrase=phrase, named=named, is_a_name=is_a_name)


@router.post("/name")
def give_a_name(visit: AVisit) -> Response:
    if not (name := " ".join(visit.get("name").split())) or len(name) > _LONGEST_NAME:
        raise InputError(f"Give a name of up to {_LONGEST_NAME} letters.")
    response = visit.redirect(visit.get("next"))
    response.set_cookie(NAME_COOKIE, quote(name), A_YEAR, httponly=True, samesite="lax")
    return response


@router.get("/name")
def change_the_name(visit: AVisit) -> Response:
    return visit.page("name.html")
