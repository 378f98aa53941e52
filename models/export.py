"""From checkpoints to the ONNX files that play uses."""

import tempfile
import warnings
from pathlib import Path

import onnx
import onnxslim
import torch
from onnx.numpy_helper import from_array, to_array
from torch import nn

from models.reader import ReaderNetwork
from models.segmenter import SegmenterNetwork
from models.tile_reader import TileReaderNetwork
from models.yolo import Exporter
from vision.reading.finder import STRIDE

HALVED = ".half"
"""Ends the name of a weight that is stored at half precision."""

_OPSET = 17
_LARGE = 20_000
"""Bytes."""
_METADATA = "task", "names", "stride", "imgsz", "batch", "channels", "args", "end2end", "head"
"""What Ultralytics reads from a finder, to run it."""


def halve(model: onnx.ModelProto) -> None:
    """Store the large weights at half precision. They are widened again as the model loads."""
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT and len(tensor.raw_data) > _LARGE:
            name = tensor.name
            tensor.CopyFrom(from_array(to_array(tensor).astype("float16"), name + HALVED))
            cast = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)


def export(network: nn.Module, path: Path, is_halved: bool = False) -> None:
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        raw = Path(scratch) / "network.onnx"
        if isinstance(network, ReaderNetwork | TileReaderNetwork):
            _export_reader(network, raw)
        elif isinstance(network, SegmenterNetwork):
            _export_segmenter(network, raw)
        else:
            _export_finder(network, raw)
        model = onnxslim.slim(onnx.load(raw))
    # Exporters note the date, and the paths of the machine that they ran on.
    kept = {entry.key: entry.value for entry in model.metadata_props if entry.key in _METADATA}
    if kept:  # Ultralytics notes the stride of the head, which is finer than the body's.
        kept["stride"] = str(STRIDE)
    onnx.helper.set_model_props(model, kept)
    model.doc_string = ""
    for node in model.graph.node:
        node.doc_string = ""
    if is_halved:
        halve(model)
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, path)


def _export_reader(network: ReaderNetwork | TileReaderNetwork, path: Path) -> None:
    example = torch.zeros(2, network.shape.height, network.shape.width, 3, dtype=torch.uint8)
    torch.onnx.export(
        network.eval(),
        (example,),
        path,
        input_names=["crops"],
        output_names=[*network.outputs],
        dynamic_axes={name: {0: "batch"} for name in ("crops", *network.outputs)},
        opset_version=_OPSET,
        dynamo=False,
    )


def _export_segmenter(network: SegmenterNetwork, path: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 6, 144, 256),),
        path,
        input_names=["pictures"],
        output_names=["planes"],
        dynamic_axes={name: {2: "height", 3: "width"} for name in ("pictures", "planes")},
        opset_version=_OPSET,
        dynamo=False,
    )


def _export_finder(network: nn.Module, path: Path) -> None:
    vars(network).update(pt_path=str(path.with_suffix(".pt")), task="obb")
    settings = {"format": "onnx", "dynamic": True, "simplify": False, "device": "cpu"}
    Exporter(overrides=settings | {"imgsz": 640, "opset": _OPSET})(model=network)
