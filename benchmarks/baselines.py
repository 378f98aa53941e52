"""What `cardref watch` is measured against. Each is run in a process of its own."""

import sys
import time
from itertools import islice

import cv2

_YOLO_FRAMES = 100


def decode(film: str) -> None:
    capture = cv2.VideoCapture(film)
    print(sum(1 for _ in iter(lambda: capture.read()[0], False)))


def yolo(film: str) -> None:
    """Prints the CPU seconds a frame, decoding included, after one frame to warm up."""
    from models.yolo import YOLO

    model, capture = YOLO("yolo26n.yaml"), cv2.VideoCapture(film)
    results = (model.predict(capture.read()[1], imgsz=640, device="cpu") for _ in iter(int, 1))
    next(results)
    began = time.process_time()
    frames = sum(1 for _ in islice(results, _YOLO_FRAMES))
    print((time.process_time() - began) / frames)


if __name__ == "__main__":
    {"decode": decode, "yolo": yolo}[sys.argv[1]](sys.argv[2])
