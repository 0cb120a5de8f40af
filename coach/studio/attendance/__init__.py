"""Who will miss each class, and how many bookings it can take."""
