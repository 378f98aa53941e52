"""Simulated games, filmed, with exact truth."""
