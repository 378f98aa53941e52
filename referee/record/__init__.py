"""What is kept on disk: games, their evidence, saved packs and settings."""
