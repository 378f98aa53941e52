"""Ultralytics, imported so that it stays offline and leaves the user's settings alone."""

import os
import tempfile
from pathlib import Path

_settings = Path(tempfile.gettempdir()) / "card-referee-ultralytics"
_settings.mkdir(exist_ok=True)
os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=str(_settings))
os.environ.setdefault("YOLO_VERBOSE", "false")

from ultralytics import YOLO  # noqa: E402
from ultralytics.cfg import get_cfg  # noqa: E402
from ultralytics.engine.exporter import Exporter  # noqa: E402
from ultralytics.nn.tasks import OBBModel  # noqa: E402

__all__ = ["YOLO", "Exporter", "OBBModel", "get_cfg"]
