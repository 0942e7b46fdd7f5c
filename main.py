"""Run Znutar from a checkout. The installed `znutar` command and the built app are the same program."""

import multiprocessing

from znutar.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # In the built app, a worker is this same program.
    main()
