"""Still pictures of tables, with a label for every card and index."""
