"""What the coach is doing, for everyone."""

from fastapi import Request, Response

from coach.web.console.site import CONSOLE
from coach.web.frame.access import closed_router

router = closed_router(CONSOLE)


@router.get("/console")
def overview(request: Request) -> Response:
    return CONSOLE.page(request, "overview")
