"""The desk's address, key and navigation."""

from coach.web.frame.site import Site

DESK = Site(
    "desk",
    scope="writer",
    key="writer’s key",
    purpose="Change what the coach says, see it on real cases, and publish.",
    navigation=[("/desk", "Messages"), ("/desk/features", "Feature names"), ("/desk/results", "Results")],
)
