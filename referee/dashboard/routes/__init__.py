"""The routes, a file to a subject. Each says what its caller must be allowed to do."""
