"""What environment.sh does, for wilddie.bat: .venv with the pinned dependencies, made again when the pins change."""

import os
import subprocess
import sys
import tomllib
import venv
import zlib
from pathlib import Path

root = Path(__file__).resolve().parent.parent
pins, folder = root / "constraints.txt", root / ".venv"
stamp, python = folder / "installed", folder / "Scripts/python.exe"
wanted = f"{zlib.crc32((root / 'pyproject.toml').read_bytes() + pins.read_bytes())} {root}".encode()
runs = python.exists() and subprocess.run([python, "-c", ""], capture_output=True).returncode == 0

if not (runs and stamp.exists() and stamp.read_bytes() == wanted):
    print("Setting up .venv; this needs the internet, once.", flush=True)
    if not (runs and stamp.exists()):
        venv.create(folder, clear=True, with_pip=True)
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Not Wild Die itself: Python 3.11 misreads the path of an editable install under C:\Users\Zoë.
    needed = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    # The pins have no wheels for a Python that is newer than they are. Nor has mwparserfromhell since 3.14, and it
    # would ask for a C compiler.
    newer = subprocess.call([python, "-c", "import sys; sys.exit(sys.version_info >= (3, 16))"])
    versions = "--prefer-binary" if newer else f"--constraint={pins.name}"
    variables = os.environ | {"WITH_EXTENSION": "0"}
    if subprocess.call([*pip, versions, *needed], cwd=root, env=variables):
        sys.exit("Wild Die could not be set up. Check the internet connection, and try again.")
    stamp.write_bytes(wanted)
