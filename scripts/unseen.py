"""`whowrote`, with the resources that leave_out.py built for the case at hand.

Usage: python scripts/unseen.py OUT attribute CASES/SUITE/CASE/known ...
"""

import sys
from pathlib import Path

from whowrote.cli import main

if __name__ == "__main__":
    out = Path(sys.argv.pop(1))
    sys.argv += ["--resources", str(out.joinpath(*Path(sys.argv[2]).parts[-3:-1]))]
    main()
