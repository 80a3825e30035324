"""One request for a page: who asks, running operations for them, and rendering the answer."""

import secrets
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Request
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from starlette.datastructures import FormData
from starlette.responses import HTMLResponse, RedirectResponse, Response

from supplygraph.dispatch import remote
from supplygraph.support.context import Context, using
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, with_article
from supplygraph.views.handover.profiles import evidence, standing
from supplygraph.views.handover.report import worded
from supplygraph.views.text import amount, percent, shown
from supplygraph.web.controls import as_control
from supplygraph.web.notices import Notice, as_notices, merge_question
from supplygraph.web.security import local_address
from supplygraph.web.workbench import Workbench
from supplygraph.web.worker import Step


def address(path: str, /, **parameters: Any) -> str:
    """Return a page's address. A blank parameter is left out, and a list repeats its name."""
    given = {name.rstrip("_"): value for name, value in parameters.items() if value not in (None, "", [], (), False)}
    return f"{path}?{urlencode(given, doseq=True)}".rstrip("?")


class Visit:
    def __init__(self, request: Request, form: FormData | None = None) -> None:
        self.request, self.form = request, form or FormData()
        self.bench: Workbench = request.app.state.bench
        self.user, self.warnings = self.bench.user(request), list[str]()
        self.context = Context(user=self.user, on_warning=self.warnings.append, spell=as_control)

    def get(self, name: str) -> str:
        """Return a value of the form, or else of the address."""
        return next(iter(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        values = self.form.getlist(name) or self.request.query_params.getlist(name)
        return [value.strip() for value in values if isinstance(value, str) and value.strip()]

    def options(self, operation: str, **fixed: Any) -> dict[str, Any]:
        """Return the options of an operation that the form or the address gives, checked as the API's are."""
        request = remote.operations()[operation]
        given = {
            option.name: values if option.repeatable else values[0]
            for option in remote.options(request, files=False)
            if (values := self.all(option.name.rstrip("_")))
        }
        return remote.checked(request, given | fixed, files=False)

    def run(self, operation: str, /, **given: Any) -> Any:
        return self.bench.run(operation, given, self.context)

    def receipts(self) -> Sequence[Any]:
        """Return the verdicts that this person has just given. An address that was sent on undoes nobody else's."""
        return self.bench.receipts(self.get("done"), self.user)

    def need_a_name(self) -> None:
        if not self.user:
            raise InputError("Give your name first, at the top of any page. It goes on what you decide.")

    def queue(self, title: str, *steps: Step, form: dict[str, list[str]] | None = None) -> Response:
        """Queue a job once for this form, and go to its page."""
        key = f"form-{self.get('once')}" if self.get("once").isalnum() else None
        if not (job := self.bench.jobs.get(key or "")):
            job = self.bench.queue(title, steps, self.user or "Somebody", as_control, key)
            job.form = form
        return self.redirect(f"/jobs/{job.id}")

    def redirect(self, to: str) -> Response:
        return RedirectResponse(local_address(to), 303)

    @property
    def here(self) -> str:
        return f"{self.request.url.path}?{self.request.url.query}".rstrip("?")

    def varied(self, path: str | None = None, /, **changes: Any) -> str:
        """Return this page's address with some parameters changed, perhaps on another path."""
        parameters = {name: self.request.query_params.getlist(name) for name in self.request.query_params}
        kept = {name: list(filter(None, values)) for name, values in parameters.items()}
        return address(path or self.request.url.path, **kept | changes)

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        with using(self.context):
            text = _templates().get_template(template).render(visit=self, **values)
        return HTMLResponse(text, status)

    def plain(self, message: str) -> str:
        """Return a message without the server's paths, or the marks that set off a command on a terminal."""
        return self.bench.uploads.without_paths(message).replace("`", "")

    def notices(self, more: Sequence[str] = ()) -> list[Notice]:
        return as_notices(self.plain(message) for message in dict.fromkeys([*self.warnings, *more]))


async def _visit(request: Request) -> Visit:
    return Visit(request, await request.form(max_files=2000) if request.method == "POST" else None)


AVisit = Annotated[Visit, Depends(_visit)]


@cache
def _templates() -> Environment:
    """Pages share the reports' templates for charts. Whatever is put into one is escaped."""
    loader = ChoiceLoader([PackageLoader("supplygraph.web"), PackageLoader("supplygraph.views")])
    environment = Environment(
        loader=loader, undefined=StrictUndefined, autoescape=True, trim_blocks=True, auto_reload=False
    )
    helpers = address, amount, count, evidence, merge_question, percent, shown, standing, with_article, worded
    environment.globals |= {helper.__name__: helper for helper in helpers} | {"once": secrets.token_hex}
    return environment
