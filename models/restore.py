"""From an ONNX file back to a network that can be trained, so that no checkpoint need ship."""

from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import nn

from models.export import HALVED
from models.reader import ReaderNetwork
from models.segmenter import SegmenterNetwork
from models.tile_reader import TileReaderNetwork

_USUAL_SPREAD = 0.08
"""Of a trained filter's weights. Under batch norm it sets only how fast Adam moves them."""

Tensors = dict[str, torch.Tensor]


def restore(network: nn.Module, path: Path, images: torch.Tensor) -> nn.Module:
    """Export folds each batch norm into its convolution. `images` are used to part them again."""
    graph = onnx.load(path).graph
    tensors = {
        item.name.removesuffix(HALVED): torch.tensor(to_array(item)).float()
        for item in graph.initializer
    }
    network.load_state_dict(tensors, strict=False)
    folded = [node.input[1:] for node in graph.node if node.op_type == "Conv"]
    if isinstance(network, ReaderNetwork | TileReaderNetwork | SegmenterNetwork):
        # Torch's exporter keeps the order of the layers that it folds, but not their names.
        names = [name for name, part in network.named_modules() if isinstance(part, nn.Conv2d)]
        for name, (weight, bias) in zip(names, folded, strict=True):
            tensors |= {f"{name}.weight": tensors[weight], f"{name}.bias": tensors[bias]}
    if isinstance(network, ReaderNetwork):
        [product] = (node for node in graph.node if node.op_type == "MatMul")
        network.head[1].load_state_dict({"weight": tensors[product.input[1]].T})

    modules = list(network.named_modules())
    with torch.no_grad():
        hooks = [
            _unfold(convolution, norm, tensors[f"{name}.weight"], tensors[f"{name}.bias"])
            for (name, convolution), (_, norm) in pairwise(modules)
            if isinstance(convolution, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
        ]
        network.eval()(images)
    for hook in hooks:
        hook.remove()
    return network


def _unfold(
    convolution: nn.Conv2d, norm: nn.BatchNorm2d, weight: torch.Tensor, bias: torch.Tensor
) -> torch.utils.hooks.RemovableHandle:
    scale = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-8) / _USUAL_SPREAD
    convolution.weight.copy_(weight / scale[:, None, None, None])

    def measure(_: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        state = {"running_mean": mean, "running_var": variance}
        state |= {"weight": scale * (variance + norm.eps).sqrt(), "bias": bias + scale * mean}
        norm.load_state_dict(state, strict=False)

    return norm.register_forward_pre_hook(measure)
