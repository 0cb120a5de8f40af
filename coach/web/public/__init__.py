"""The pages that need no key: the start, the API's reference, and the files that all pages load."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from starlette.exceptions import HTTPException

from coach.web.frame.site import HEADERS, public_page
from coach.web.public.reference import Reference

_STATIC = {path.name: path for path in (Path(__file__).parents[1] / "frame" / "static").iterdir()}

router = APIRouter(include_in_schema=False)


@router.get("/")
def start() -> Response:
    return public_page("start")


@router.get("/docs")
def reference(request: Request) -> Response:
    return public_page("reference", api=Reference(request.app.openapi()))


@router.get("/static/{name}")
def static(name: str) -> Response:
    if name not in _STATIC:
        raise HTTPException(404)
    return FileResponse(_STATIC[name], headers=HEADERS)


def wants_a_page(request: Request) -> bool:
    """Under /v1 a refusal is JSON, whoever asks."""
    return "text/html" in request.headers.get("accept", "") and not request.url.path.startswith(
        ("/v1/", "/metrics", "/healthz")
    )


def refusal_page(status: int) -> Response:
    if status >= 500:
        return public_page(
            "refusal", status, reason="The server cannot answer just now, and its log says why. Try again."
        )
    return public_page("refusal", status, reason="There is no page at this address. Check its spelling.")
