"""A stream of frames to a steady picture of the table."""
