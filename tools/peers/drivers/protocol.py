"""A driver's side of the conversation that ../driver.go describes."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[np.uint8]
DeepPixels: TypeAlias = NDArray[np.uint16]


@dataclass
class Offer:
    case: str
    form: str
    run: Callable[[], Pixels | DeepPixels]


def read_source() -> Pixels:
    path, width, height = sys.argv[-3:]
    return np.fromfile(path, np.uint8).reshape(int(height), int(width), 4)


def deepened(source: Pixels) -> DeepPixels:
    """Puts noise below an opaque picture's 8 bits, as ../depth.go does."""
    noise = np.resize(np.arange(256, dtype=np.uint8) * np.uint8(97), source.shape)
    deep: DeepPixels = source.astype(np.uint16) << 8 | noise
    deep[:, :, 3] = 65535
    return deep


def gamma_table() -> DeepPixels:
    table: DeepPixels = np.rint(65535 * np.linspace(0, 1, 65536) ** (1 / 2.2)).astype(np.uint16)
    return table


def serve(who: str, version: str, offers: list[Offer]) -> None:
    print(version, *(f"{offer.case}\t{who}\t{offer.form}" for offer in offers), "", sep="\n", flush=True)
    result: Pixels | DeepPixels = np.zeros(0, np.uint8)
    for line in sys.stdin:
        verb, number, *path = line.rstrip("\n").split("\t")
        if verb == "save":
            (result >> 8 * (result.itemsize - 1)).astype(np.uint8).tofile(path[0])
            # Forms share a destination, and none may pass on another's pixels.
            result.fill(0)
            print("ok", flush=True)
        else:
            start = time.perf_counter()
            result = offers[int(number)].run()
            print(1000 * (time.perf_counter() - start), flush=True)
