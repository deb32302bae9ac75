import sys

from gbsnake.cli import main

sys.exit(main())
