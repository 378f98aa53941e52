"""Networks and their training recipes. Playing needs none of this."""
