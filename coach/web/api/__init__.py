"""The HTTP API, and the server that runs it beside the scheduler, the outbox and the desk."""
