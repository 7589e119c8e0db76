#!/usr/bin/env python
"""The same as the `wilddie` command."""

from campaign.server.cli import main

if __name__ == "__main__":
    main()
