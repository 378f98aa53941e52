"""The readers: one network for a whole card, and one of the same build for a corner index."""

import torch
from torch import nn
from torch.nn import functional

from models.feed import Batch
from vision.crops import CropShape
from vision.faces import KINDS, SUITS

UNKNOWN = -100
"""A label that teaches nothing, as torch's losses spell it."""

_OUTPUTS = {"kind": len(KINDS), "suit": len(SUITS), "corners": 8, "showing": 1, "mirrored": 1}


def layer(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = layer(width, width)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.add(features, self.layer(features))


def levelled(crops: torch.Tensor) -> torch.Tensor:
    """Return crops of BGR bytes as planes, with each one's brightness and contrast taken out."""
    pixels = crops.float()
    pixels = pixels - pixels.mean((1, 2, 3), keepdim=True)
    return (pixels / (pixels.abs().mean((1, 2, 3), keepdim=True) + 3)).permute(0, 3, 1, 2)


class ReaderNetwork(nn.Module):
    """Takes BGR bytes, and scores rank and suit, the card's corners, its cover and mirroring."""

    outputs = (*_OUTPUTS, "features")

    def __init__(self, shape: CropShape, stages: tuple[tuple[int, int], ...]) -> None:
        """Each stage halves the picture, and is given as its width and its further layers."""
        super().__init__()
        self.shape = shape
        layers: list[nn.Module] = []
        channels = 3
        for width, depth in stages:
            layers += [layer(channels, width, 2), *(Residual(width) for _ in range(depth))]
            channels = width
        cells = (shape.width >> len(stages)) * (shape.height >> len(stages))
        self.body = nn.Sequential(*layers)
        self.head = nn.Sequential(
            nn.Flatten(),
            nn.Linear(channels * cells, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
            nn.Linear(192, sum(_OUTPUTS.values())),
        )

    def soften(self, temperature: float) -> None:
        """Divide the scores for rank and suit by `temperature`."""
        with torch.no_grad():
            for parameter in self.head[-1].parameters():
                parameter[: len(KINDS) + len(SUITS)] /= temperature

    def forward(self, crops: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features = self.body(levelled(crops))
        scores = self.head(features).float()
        kind, suit, corners, showing, mirrored = scores.split(list(_OUTPUTS.values()), 1)
        return kind, suit, corners, showing, mirrored, features.flatten(1)


def mean_where_known(losses: torch.Tensor, known: torch.Tensor) -> torch.Tensor:
    return (losses * known).sum() / known.sum().clamp(min=1)


def reader_loss(_: nn.Module, guesses: tuple[torch.Tensor, ...], batch: Batch) -> torch.Tensor:
    kind, suit, corners, showing, mirrored, _features = guesses
    loss = torch.zeros((), device=kind.device)
    for scores, truth in ((kind, batch["kind"]), (suit, batch["suit"])):
        losses = functional.cross_entropy(scores, truth, reduction="none", label_smoothing=0.004)
        loss = loss + mean_where_known(losses, truth != UNKNOWN)
    misplaced = functional.smooth_l1_loss(corners, batch["corners"], reduction="none", beta=0.05)
    loss = loss + 1.5 * mean_where_known(misplaced.mean(1), batch["placed"])
    for scores, truth in ((showing, batch["showing"]), (mirrored, batch["mirrored"])):
        losses = functional.binary_cross_entropy_with_logits(
            scores[:, 0], truth.clamp(min=0), reduction="none"
        )
        loss = loss + 0.4 * mean_where_known(losses, truth != UNKNOWN)
    return loss
