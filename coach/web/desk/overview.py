"""The pages that only show: what is in force, and the export."""

import datetime as dt
import io
import zipfile

from fastapi import Response

from coach.insights.registry import KINDS
from coach.messages.checks import lacking, mislaid, suited
from coach.store.wordings import Failure, failures
from coach.web.desk import cases
from coach.web.desk.site import DESK
from coach.web.desk.workspace import OpenWorkspace, Workspace
from coach.web.frame.access import closed_router

FAILURES_SHOWN_FOR = dt.timedelta(days=14)

router = closed_router(DESK)


@router.get("/desk")
def messages(workspace: OpenWorkspace, locale: str = "en") -> Response:
    locale, templates = workspace.locale(locale), workspace.templates
    kinds, topics = [], list(workspace.topics.values())
    for kind, facts in KINDS.items():
        case = cases.typical(kind, topics)
        kinds.append(
            {
                "name": kind,
                "about": facts.__doc__,
                "example": templates.render(case.insight, case.topic, locale),
                "general": templates.in_force(kind, None, locale),
                "by_topic": {one.name: templates.in_force(kind, one.name, locale) for one in suited(kind, topics)},
            }
        )
    tables = {name: workspace.serving(workspace.file(f"{locale}/{name}.toml")) for name in workspace.tables}
    return workspace.page(
        "messages",
        locale,
        kinds=kinds,
        tables=tables,
        failures=open_failures(workspace),
        lacking=lacking(locale, templates),
        published=[path for path in workspace.published if path.startswith(f"{locale}/")],
        version=max(map(workspace.version, workspace.latest), default=0),
    )


@router.get("/desk/export.zip")
def export(workspace: OpenWorkspace) -> Response:
    """Unpacked, it is a folder for `COACH_TEMPLATES` and `coach templates check`."""
    filling = {path: workspace.templates.copies(path)[0].source() for path in mislaid(workspace.published.keys())}
    sources, content = filling | workspace.published, io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, source in sorted(sources.items()):
            archive.writestr(f"templates/{path}", source)
    headers = {"Content-Disposition": 'attachment; filename="templates.zip"'}
    return Response(content.getvalue(), headers=headers, media_type="application/zip")


def open_failures(workspace: Workspace) -> list[Failure]:
    with workspace.database.read() as connection:
        return failures(connection, workspace.now - FAILURES_SHOWN_FOR)
