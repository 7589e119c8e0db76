"""The installation: settings, routes and the `wilddie` command. The only part that knows every app."""
