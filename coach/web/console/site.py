"""The console's address, key and navigation."""

from coach.web.frame.site import Site

CONSOLE = Site(
    "console",
    scope="console",
    key="console key",
    purpose="See what the coach is doing, for everyone and for one person.",
    navigation=[
        ("/console", "Overview"),
        ("/console/people", "People"),
        ("/console/experiments", "Experiments"),
        ("/console/studio", "Studio"),
    ],
)
