"""What every page shares: the frame and its style, and the sign-in of the desk and the console."""
