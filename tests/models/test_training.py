import re
from dataclasses import replace

import numpy as np
import pytest
import torch

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.films.stills import laid_out
from datasets.scenes.batch import make_scenes
from datasets.scenes.scene import list_scenes
from models import training
from models.evaluation import evaluate_weights
from models.export import export
from models.feed import Material, samples
from models.pipeline import Run
from models.recipes import CARD_READER, RECIPES
from models.restore import restore
from referee.rules import Variant
from tests.support.films import plain_style
from tests.support.games import faces
from vision import Eyes
from vision.reading.network import OnnxModel, shipped_weights


@pytest.fixture(scope="module")
def material(shared, tmp_path_factory):
    make_scenes(shared / "train", folder := tmp_path_factory.mktemp("scenes"), range(30), workers=1)
    return Material(Art(shared / "train"), [(list_scenes(folder), 1)])


def test_tiny_models_are_trained_exported_and_loaded_with_no_outside_art(art, eyes, tmp_path):
    weights = Run(art.folder, tmp_path, scenes=20, effort=0).from_nothing()
    image = laid_out(art, 1, Variant(), plain_style(art), faces("7H")).image
    [card], untaught = eyes.read_photo(image), Eyes(weights)
    # After two steps each network runs on a real picture, and has no reason to be sure of it.
    assert card.sure
    assert not any(sighting.sure for sighting in untaught.read_photo(image))
    for reader in (untaught.cards, untaught.indices):
        [look] = reader.look(image, [card.outline])
        assert look.odds.sum() == pytest.approx(1, abs=1e-3)
        assert look.odds.max() < 0.5
    assert {path.name for path in weights.iterdir()} == {r.file_name for r in RECIPES.values()}
    for path in weights.iterdir():
        assert path.read_bytes() != (shipped_weights() / path.name).read_bytes()
        assert str(tmp_path.parent).encode() not in path.read_bytes()


def test_training_learns_and_resumes_after_a_kill(material, tmp_path, monkeypatch):
    losses = []

    def loss(*arguments):
        if len(losses) == 5:
            losses.append(None)
            raise KeyboardInterrupt
        value = CARD_READER.loss(*arguments)
        losses.append(value.item())
        return value

    monkeypatch.setattr(training, "_SAVE_EVERY_SECONDS", 0)
    recipe = replace(CARD_READER, loss=loss, batch_size=16)
    with pytest.raises(KeyboardInterrupt):
        training.train(recipe, material, 40, tmp_path / "checkpoint.pt")
    training.train(recipe, material, 40, tmp_path / "checkpoint.pt")
    assert len(losses) == 40 + 1
    assert np.mean(losses[-5:]) < np.mean(losses[:5]) - 0.3


def test_frozen_layers_stay_and_a_blend_lies_between_the_old_and_the_new(material, tmp_path):
    recipe, start = replace(CARD_READER, batch_size=8), shipped_weights()
    training.train(recipe, material, 3, tmp_path / "checkpoint.pt", start, frozen=3)
    old = training.starting_point(recipe, material, start)
    new, mixed = (training.load_network(recipe, tmp_path / "checkpoint.pt") for _ in range(2))
    torch.testing.assert_close(new.body[:3].state_dict(), old.body[:3].state_dict(), rtol=0, atol=0)
    training.blend(mixed, old, 0.25)
    before, after, between = (network.body[3][0].weight for network in (old, new, mixed))
    assert not torch.allclose(before, after)
    torch.testing.assert_close(between, 0.25 * before + 0.75 * after)


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_onnx_gives_the_same_answers_as_torch(material, tmp_path, recipe):
    """Both ways: the shipped file taken back into torch, and that network exported again."""
    stream = samples(material, recipe.draw, Chance(0), mix=8)
    count = 1 if recipe.name == "segmenter" else 8
    images = recipe.collate([next(stream) for _ in range(count)])["image"]
    shipped = shipped_weights() / recipe.file_name
    network = restore(recipe.network(), shipped, images).eval()
    with torch.no_grad():
        outputs = network(images)
    kind = recipe.name.removeprefix("tile-")
    expected = {"finder": outputs[:1], "segmenter": [outputs]}.get(kind, outputs)
    export(network, tmp_path / recipe.file_name)
    for path in (shipped, tmp_path / recipe.file_name):
        answers = OnnxModel(path, len(expected)).run(images.contiguous().numpy())
        for answer, truth in zip(answers, expected, strict=True):
            np.testing.assert_allclose(answer, truth, rtol=1e-3, atol=0.02)


def test_an_evaluation_draws_its_two_pictures(shared, tmp_path):
    report = evaluate_weights(shared / "train", None, tmp_path, scenes=120)
    assert float(re.search(r"([\d.]+)% right and sure", report)[1]) > 60
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["confusion.png", "misreads.png"]
