"""The path from a file or a DataFrame, with no database: the public functions, and what they are made of."""
