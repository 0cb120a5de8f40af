"""From a person to what they are told. Pure: no clock, database or network."""
