"""Labelled scenes and simulated games, made from a folder of art."""
