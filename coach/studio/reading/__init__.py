"""Files, DataFrames and posted rows, as a checked Studio."""
