"""Who may use the desk: a writer's key in the Authorization header, or a browser that signed in with one."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from coach.errors import CoachError
from coach.store import sign_ins
from coach.store.database import Unavailable
from coach.store.keys import Key, find_key
from coach.web.desk.pages import HEADERS, page

COOKIE = "coach_desk"
STATIC = Path(__file__).with_name("static")


class Writer(NamedTuple):
    key_id: str
    name: str


class SignInNeeded(HTTPException):
    def __init__(self, status_code: int, detail: str, then: str) -> None:
        super().__init__(status_code, detail)
        self.then = then


class OpenRoute(APIRoute):
    """Refuses posts from other sites, sets the desk's headers, and shows a refusal as a page."""

    def admit(self, request: Request) -> None:
        if request.method != "GET" and _is_cross_site(request):
            raise HTTPException(403, "This request came from another site. Open the desk itself and try again.")

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            try:
                # A dependency would run only once the body had been read.
                await run_in_threadpool(self.admit, request)
                response = await handle(request)
            except Unavailable:
                raise  # its cause is for the operator's log
            except (HTTPException, RequestValidationError, CoachError) as error:
                response = _refusal(error)
            response.headers.update(HEADERS)
            return response

        return guarded


class WriterRoute(OpenRoute):
    """Also needs a writer, whom it leaves in `request.state.writer`."""

    def admit(self, request: Request) -> None:
        super().admit(request)
        state, token = request.app.state, request.cookies.get(COOKIE)
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        then = quote(request.scope["path"]) if request.method == "GET" else "/desk"
        if scheme.lower() == "bearer":
            request.state.writer = _writer(find_key(state.database, secret.strip()), then)
        elif token and (key := sign_ins.signed_in(state.database, token, state.clock())):
            request.state.writer = _writer(key, then)
        else:
            raise SignInNeeded(401, "", then)


router = APIRouter(route_class=OpenRoute)


@router.get("/desk/static/{name}")
def static(name: Literal["desk.css", "editor.js", "sign-in.js"]) -> Response:
    return FileResponse(STATIC / name)


@router.post("/desk/sign-in")
def sign_in(request: Request, key: Annotated[str, Form()] = "", then: Annotated[str, Form()] = "") -> Response:
    state, then = request.app.state, then if then.startswith("/desk/") else "/desk"
    writer = _writer(find_key(state.database, key.strip()), then)
    response = RedirectResponse(then, 303)
    response.set_cookie(
        COOKIE,
        sign_ins.sign_in(state.database, writer.key_id, state.clock()),
        max_age=int(sign_ins.LIFETIME.total_seconds()),
        path="/desk",
        # Behind a proxy that ends TLS, only the browser knows that the page was https.
        secure=request.headers.get("origin", request.url.scheme).startswith("https"),
        httponly=True,
        samesite="lax",
    )
    return response


@router.post("/desk/sign-out")
def sign_out(request: Request) -> Response:
    if token := request.cookies.get(COOKIE):
        sign_ins.sign_out(request.app.state.database, token)
    response = RedirectResponse("/desk", 303)
    response.delete_cookie(COOKIE, path="/desk")
    return response


def _writer(key: Key | None, then: str) -> Writer:
    if key is None:
        raise SignInNeeded(401, "That key is unknown or has been revoked.", then)
    if key.scope != "writer":
        raise SignInNeeded(403, f"That key has the scope {key.scope}, and the desk needs a writer's key.", then)
    return Writer(key.id, key.name or f"Writer {key.id}")


def _is_cross_site(request: Request) -> bool:
    """Browsers send Sec-Fetch-Site over https and to loopback, and Origin with every post. Scripts send neither."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def _refusal(error: Exception) -> Response:
    match error:
        case SignInNeeded():
            response = page("sign_in", error.status_code, reason=error.detail, then=error.then)
            response.headers["WWW-Authenticate"] = "Bearer"
            return response
        case HTTPException():
            return page("refusal", error.status_code, reason=error.detail)
        case RequestValidationError():
            return page("refusal", 422, reason="The address or the form is not one of the desk's. Start again from it.")
    return page("refusal", 422, reason=str(error))
