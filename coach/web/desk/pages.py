"""Pages as responses. Everything in them is escaped, and they may load nothing but the desk's own files."""

import datetime as dt
import re
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from coach.messages.language import babel_locale
from coach.messages.length import PUSH_LIMIT, measure

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def page(name: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(_PAGES.get_template(f"{name}.html").render(values), status)


def _spoken(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _language(locale: str) -> str:
    known = babel_locale(locale)
    return str(known.english_name) if locale.startswith(known.language) else locale


def _moment(at: dt.datetime) -> str:
    at = at.astimezone(dt.UTC)
    return f"{at.day} {at:%b %Y, %H:%M} UTC"


def _with_code(docstring: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(docstring))))


_PAGES = Environment(
    loader=PackageLoader("coach.web.desk", "html"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_PAGES.filters |= {"spoken": _spoken, "language": _language, "moment": _moment, "with_code": _with_code}
_PAGES.globals |= {"measure": measure, "PUSH_LIMIT": PUSH_LIMIT}
