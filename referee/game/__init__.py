"""A game as an append-only log, and the state that is folded from it. No I/O."""
