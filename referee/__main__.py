"""`python -m referee` is `cardref`, for a shell that does not have the command on its path."""

from referee.cli import main

if __name__ == "__main__":
    main()
