"""Packs that are made from a list of words, and printed."""
