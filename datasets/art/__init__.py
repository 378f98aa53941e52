"""Loaders for a folder of decks, tables, hands and photos."""
