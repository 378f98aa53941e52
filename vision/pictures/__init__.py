"""Packs that no model was trained on, learnt by how they look."""
