"""Things to put on a table, drawn at random."""
