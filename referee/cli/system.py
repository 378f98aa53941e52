"""What to install when the system lacks a library that OpenCV needs."""

import re

_PACKAGES = {
    "libGL": ("libgl1", "mesa-libGL"),
    "libglib": ("libglib2.0-0", "glib2"),
    "libgthread": ("libglib2.0-0", "glib2"),
    "libxcb": ("libxcb1", "libxcb"),
}


def missing_library_advice(error: ImportError) -> str | None:
    if "DLL load failed" in str(error):
        return (
            f"{error}. Install the Microsoft Visual C++ Redistributable, and on Windows N or "
            "Server the Media Feature Pack"
        )
    if not (found := re.match(r"((lib[A-Za-z]+)\S*): cannot open shared object", str(error))):
        return None
    library, stem = found.groups()
    if stem not in _PACKAGES:
        return f"the system library {library} is missing: install it with your package manager"
    debian, fedora = _PACKAGES[stem]
    return (
        f"the system library {library} is missing. Get it with `sudo apt install {debian}` "
        f"on Debian or Ubuntu, or `sudo dnf install {fedora}` on Fedora"
    )
