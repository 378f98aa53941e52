"""Running a network with ONNX Runtime, which no other module imports."""

import os
from pathlib import Path

import numpy as np

from vision.errors import InputError
from vision.geometry import Floats

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

from translation import tr

onnxruntime.disable_telemetry_events()  # Its tracing on Windows ignores the variable.

_PACKAGE = Path(__file__).parents[1]


def shipped_weights() -> Path:
    """Return the folder of the weights: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "_weights"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "models" / "weights"


def check_weights(folder: Path) -> None:
    """Refuse a folder that lacks a network, before play comes to need it."""
    for name in ("finder", "tile-finder", "card-reader", "index-reader", "segmenter"):
        if not (folder / f"{name}.onnx").is_file():
            raise InputError(
                tr(
                    "{folder} holds no {name}.onnx: copy it from {shipped_weights}",
                    folder=folder,
                    name=name,
                    shipped_weights=shipped_weights(),
                )
            )


def network_file(folder: Path, name: str) -> Path:
    """Return a network's file in a folder, or else the one that ships."""
    return folder / name if (folder / name).is_file() else shipped_weights() / name


class OnnxModel:
    def __init__(self, path: Path, outputs: int) -> None:
        options = onnxruntime.SessionOptions()
        # The default thread pool spins between calls, and would keep a core busy all evening.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # Inputs come in many sizes, and a plan or an arena for each would only ever grow.
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no base but this.
            raise InputError(
                tr("{path} is not an ONNX model that can be loaded", path=path)
            ) from error
        if len(self._session.get_outputs()) != outputs:
            raise InputError(tr("{path} is not a Card Referee {stem}", path=path, stem=path.stem))
        self._input = self._session.get_inputs()[0].name
        self.pixels = 0
        """How many it has been given so far: a measure of its work that needs no clock."""

    def run(self, batch: np.ndarray) -> list[Floats]:
        self.pixels += batch.size // 3
        return list(self._session.run(None, {self._input: batch}))
