"""Sources, models, umpire and store, joined into a running referee."""
