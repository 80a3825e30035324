"""Filling in the Browser's guide with its text boxes and the library's queries."""

import html
import re
from collections.abc import Callable

from supplygraph.cypher import library

_LOOK = 'style="margin: 6px 0; border-left: 16px solid transparent; overflow: visible; white-space: pre-wrap"'
_BOX_LOOK = (
    'style="display: block; width: 100%; margin-top: 4px; padding: 8px; font-size: 15px; color: #102a43; '
    'background: #fff; border: 2px solid #4a7fb5; border-radius: 4px"'
)


def guide(outline: str) -> str:
    """Fill in the outline's marks.

    `{{box NAME: label}}` is a text box, and `{{typed NAME}}` is Cypher for what was typed in it.
    `{{run QUERY: label}}` runs a library query, and `{{look}}` is the style of anything that runs.
    """
    parts: dict[str, Callable[..., str]] = {"box": _box, "typed": _typed, "run": _runnable, "look": lambda: _LOOK}
    return re.sub(
        r"\{\{(\w+)(?: ([\w-]+))?(?:: (.+?))?}}", lambda mark: parts[mark[1]](*filter(None, mark.groups()[1:])), outline
    )


def _box(name: str, label: str) -> str:
    return f'<p><label style="display: block">{label}: <input value-for="{name}" {_BOX_LOOK}></label></p>'


def _typed(name: str) -> str:
    """The Browser pastes the text in unescaped. As a map's key it may hold either quote, which a string could not."""
    return f'trim(keys({{` <span value-key="{name}"></span> `: 1}})[0])'


def _runnable(name: str, label: str) -> str:
    """Only the label shows, and the Browser heads the result with it."""
    query = library.named(name)
    body = html.escape(query.body).replace("$partner", _typed("partner"))
    # The guide asks for no period.
    body = re.sub(r"\$(since|until)\b", "null", body)
    return f'<pre class="runnable" {_LOOK}>// {label}<span hidden>\n{body}</span></pre>'
