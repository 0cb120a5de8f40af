"""The nouns that everything shares: a person, their days and their local calendar."""
