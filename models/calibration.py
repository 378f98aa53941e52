"""Making a reader as sure as it deserves to be, on decks that it has never seen."""

from itertools import islice

import torch
from torch.nn import functional

from datasets.chance import Chance
from models.feed import Material, samples
from models.reader import ReaderNetwork
from models.recipes import Recipe


def calibrate(network: ReaderNetwork, recipe: Recipe, held_out: Material, batches: int) -> float:
    """Fit the temperature by likelihood, and fold it into the network. Returns it."""
    stream = samples(held_out, recipe.draw, Chance(0), mix=recipe.batch_size)
    scores, truths = [], []
    with torch.no_grad():
        for _ in range(batches):
            batch = recipe.collate(list(islice(stream, recipe.batch_size)))
            scores.append(network.eval()(batch["image"])[:2])
            truths.append((batch["kind"], batch["suit"]))
    heads = [
        (torch.cat([score[head] for score in scores]), torch.cat([truth[head] for truth in truths]))
        for head in range(2)
    ]

    def surprise(temperature: float) -> float:
        return sum(
            float(functional.cross_entropy(score / temperature, truth, reduction="sum"))
            for score, truth in heads
        )

    # Never sharper than it was trained: drawn decks are easier than real ones.
    temperature = min((1 + step / 50 for step in range(101)), key=surprise)
    network.soften(temperature)
    return temperature
