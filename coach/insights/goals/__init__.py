"""A goal's life: it is set, followed and reviewed."""
