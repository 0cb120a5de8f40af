"""`coach demo --serve`: the desk and the API on the simulated people, in a database that is thrown away."""

import datetime as dt
import tempfile
import threading
import webbrowser
from contextlib import closing
from pathlib import Path

import typer

# So that the desk's results, and the API, have something to show.
DAYS_COACHED = 7


def serve_demo(port: int = 0) -> None:
    """Open the desk signed in, and serve until interrupted. Port 0 is any free one."""
    from coach.service.settings import ServerSettings
    from coach.web.api.server import serve

    with tempfile.TemporaryDirectory(prefix="coach-demo-") as folder:
        url = f"sqlite:///{Path(folder) / 'coach.db'}"
        writer, backend = _fill(url)

        def announce(address: str) -> None:
            link = f"{address}/desk#key={writer}"
            typer.echo(f"The writers' desk, signed in: {link}")
            typer.echo(f"The API: curl -H 'Authorization: Bearer {backend}' {address}/v1/users/walker/insights")
            typer.echo("Nothing is kept. Press Ctrl-C to stop.")
            # A browser in the terminal would otherwise wait for a server that is waiting for it.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        # Each of these is set, so that an operator's environment cannot point the demo at anything real.
        settings = ServerSettings(
            database_url=url, host="127.0.0.1", port=port, scheduler=False, cluster=None, log_level="warning"
        )
        serve(settings, announce)


def _fill(url: str) -> tuple[str, str]:
    """Store the people, coach them for a week, and give a writer's key and a backend's."""
    from coach.demo.people import simulated_people
    from coach.demo.sample import as_table
    from coach.service.daily.run import run
    from coach.service.ingest.batches import add_observations
    from coach.service.ingest.observations import NewObservation
    from coach.store.database import Database
    from coach.store.keys import create_key

    now = dt.datetime.now(dt.UTC)
    rows = [
        NewObservation(
            user_id=row.pop("user_id"),
            topic=topic,
            timestamp=row.pop("timestamp"),
            value=row.pop(topic),
            context=row,
            final=True,
        )
        for person in simulated_people(now.date())
        for topic in person.histories
        for row in as_table(person, topic).replace({float("nan"): None}).to_dict("records")
    ]
    with closing(Database(url)) as database:
        add_observations(database, rows, now - dt.timedelta(DAYS_COACHED))
        for days_ago in reversed(range(DAYS_COACHED)):
            run(database, now - dt.timedelta(days_ago))
        return create_key(database, "writer", "Demo writer"), create_key(database, "backend", "demo")
