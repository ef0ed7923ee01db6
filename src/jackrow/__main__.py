"""`python -m jackrow` is the `jackrow` command."""

from jackrow.cli.main import main

if __name__ == "__main__":
    main()
