"""One picture to the cards in it."""
