"""From observations to local days and a `Person`, for files and posts alike."""
