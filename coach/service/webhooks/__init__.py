"""Messages out to webhooks."""
