"""The `cellreplay` command."""

import glob
import signal
import sys

from . import _native


def main() -> None:
    # The command answers Ctrl-C itself. Python's handler would run as well, and print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        # Windows leaves wildcards to each program.
        arguments = [name for word in arguments for name in sorted(glob.glob(word)) or [word]]
    sys.exit(_native.run_cli(["cellreplay", *arguments]))


if __name__ == "__main__":
    main()
