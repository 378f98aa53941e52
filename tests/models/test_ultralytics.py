"""What is exported works in Ultralytics."""

import cv2
import numpy as np
import onnx
import pytest
import yaml

from datasets.films.stills import laid_out
from datasets.scenes.batch import make_scenes
from datasets.scenes.scene import list_scenes, load_scene
from datasets.scenes.ultralytics_format import export_dataset, import_dataset
from models.export import export
from models.finder import finder_network
from models.yolo import YOLO
from referee.rules import Variant
from tests.support.films import plain_style
from tests.support.games import faces
from vision.geometry import project
from vision.reading.network import shipped_weights


@pytest.mark.parametrize("name", ["finder", "tile-finder"])
def test_a_finder_predicts_rotated_boxes(art, name):
    still = laid_out(art, 1, Variant(), plain_style(art), faces("2C 5D 7H 9S JC KD AH 3S"))
    turn = cv2.getRotationMatrix2D((320, 180), 20, 0.7)
    turned = cv2.warpAffine(still.image, turn, (640, 360), borderMode=cv2.BORDER_REPLICATE)
    [found] = YOLO(shipped_weights() / f"{name}.onnx").predict(turned, conf=0.6)
    assert found.names == {0: "card", 1: "index"}
    boxes = found.obb.xywhr[found.obb.cls == 0].numpy()
    centres = project(still.centres, np.vstack([turn, (0, 0, 1)]))
    assert len(boxes) == len(centres)
    assert np.linalg.norm(boxes[:, None, :2] - centres, axis=2).min(axis=0).max() < 5
    assert np.degrees(boxes[:, 4]) % 90 == pytest.approx([70] * 8, abs=10)


def test_a_finder_that_is_exported_anew_says_the_same_of_itself(tmp_path):
    export(finder_network(), tmp_path / "finder.onnx")
    new, shipped = (
        {entry.key: entry.value for entry in onnx.load(folder / "finder.onnx").metadata_props}
        for folder in (tmp_path, shipped_weights())
    )
    assert [new[key] for key in ("task", "names", "stride")] == ["obb", shipped["names"], "32"]


def test_scenes_export_as_an_ultralytics_dataset_that_imports_again(art, eyes, tmp_path):
    from ultralytics.data.utils import verify_image_label  # After `models.yolo` has set it up.

    make_scenes(art.folder, tmp_path / "scenes", range(16), workers=1)
    export_dataset({"train": tmp_path / "scenes"}, dataset := tmp_path / "dataset")
    classes = len(yaml.safe_load((dataset / "data.yaml").read_text())["names"])
    for image in (dataset / "images/train").iterdir():
        labels = dataset / "labels/train" / f"{image.stem}.txt"
        read, *_, message = verify_image_label(
            (str(image), str(labels), "", False, classes, 0, 0, False)
        )
        assert read, message

    import_dataset(eyes, dataset, tmp_path / "imported")
    before, after = (
        {card.name for stem in list_scenes(tmp_path / folder) for card in load_scene(stem).cards}
        for folder in ("scenes", "imported")
    )
    assert after <= before
    assert len(after) > 0.6 * len(before)
