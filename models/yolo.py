"""Ultralytics, imported so that it stays offline and leaves the user's settings alone."""

import os
import tempfile
from pathlib import Path

from PIL import Image

_settings = Path(tempfile.gettempdir()) / "card-referee-ultralytics"
_settings.mkdir(exist_ok=True)
os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=str(_settings))
os.environ.setdefault("YOLO_VERBOSE", "false")

_open = Image.open

from ultralytics import YOLO  # noqa: E402
from ultralytics.cfg import get_cfg  # noqa: E402
from ultralytics.engine.exporter import Exporter  # noqa: E402
from ultralytics.nn.tasks import OBBModel  # noqa: E402

# Ultralytics swaps in its own, which tries to install a package whenever a file is not a picture.
Image.open = _open

__all__ = ["YOLO", "Exporter", "OBBModel", "get_cfg"]
