"""The writers' desk: pages on which the coach's words are edited, tried and published.

Its routes find the `database` and the `clock` in the app's state.
"""

from fastapi import APIRouter

from coach.web.desk import access, editor, history, overview

router = APIRouter(include_in_schema=False)
for part in (access, overview, editor, history):
    router.include_router(part.router)

__all__ = ["router"]
