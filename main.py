"""Run Znutar from a checkout. The installed `znutar` command is the same program."""

from znutar.cli import main

if __name__ == "__main__":
    main()
