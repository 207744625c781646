"""The comparison's cases in libvips. Usage: with_libvips.py FILE WIDTH HEIGHT"""

from collections.abc import Callable

import numpy as np
import pyvips
from protocol import DeepPixels, Offer, Pixels, deepened, gamma_table, read_source, serve

# libvips cuts a Gaussian where it falls to this height, which is at 3 sigma.
THREE_SIGMA = 0.011


def wrap(pixels: Pixels | DeepPixels) -> pyvips.Image:
    height, width, bands = pixels.shape
    samples = "uchar" if pixels.itemsize == 1 else "ushort"
    return pyvips.Image.new_from_memory(pixels, width, height, bands, samples)


def blur(image: pyvips.Image, sigma: float, precision: str = "integer") -> pyvips.Image:
    return image.gaussblur(sigma, min_ampl=THREE_SIGMA, precision=precision).cast(image.format)


def sobel(image: pyvips.Image) -> pyvips.Image:
    """libvips's own sobel adds |gx| and |gy| in each channel, which is another filter."""
    grey = image.recomb([[0.299, 0.587, 0.114, 0]]).linear(1, 0.5, uchar=True)
    mask = pyvips.Image.new_from_array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]])
    gx, gy = grey.conv(mask, precision="float"), grey.conv(mask.rot90(), precision="float")
    edges = gx.complexform(gy).abs().linear(1, 0.5, uchar=True)
    return edges.bandjoin([edges, edges]).bandjoin(255)


def main() -> None:
    pyvips.cache_set_max(0)  # or a repeated run would be free
    pixels = read_source()
    source = wrap(pixels)
    full = np.zeros_like(pixels)
    small = np.zeros((source.height // 4, source.width // 4, 4), np.uint8)

    deep = wrap(deepened(pixels))
    deep_full, deep_small = full.astype(np.uint16), small.astype(np.uint16)
    table = wrap(gamma_table().reshape(1, -1, 1))

    def offer(
        case: str, form: str, build: Callable[[], pyvips.Image], into: Pixels | DeepPixels = full
    ) -> Offer:
        def run() -> Pixels | DeepPixels:
            build().write(wrap(into))
            return into

        return Offer(case, form, run)

    def shrink(gap: float, image: pyvips.Image = source) -> pyvips.Image:
        height, width, _ = small.shape
        return image.resize(width / image.width, vscale=height / image.height, kernel="lanczos3", gap=gap)

    version = ".".join(str(pyvips.version(i)) for i in range(3))
    offers = [
        offer("invert", "invert", source.invert),
        offer("blur2", "gaussblur", lambda: blur(source, 2)),
        offer("blur20", "gaussblur", lambda: blur(source, 20)),
        offer("blur20", "gaussblur, approximate", lambda: blur(source, 20, "approximate")),
        offer("sobel", "recomb, conv, abs", lambda: sobel(source)),
        offer("median", "rank", lambda: source.rank(3, 3, 4)),
        offer("resize", "resize, Lanczos alone", lambda: shrink(0), small),
        offer("resize", "resize, halving by box first", lambda: shrink(2), small),
        offer("chain", "one pipeline", lambda: sobel(blur(source.invert(), 2))),
        offer("deep-blur2", "gaussblur", lambda: blur(deep, 2), deep_full),
        offer("deep-blur2", "gaussblur, float", lambda: blur(deep, 2, "float"), deep_full),
        offer("deep-blur20", "gaussblur, approximate", lambda: blur(deep, 20, "approximate"), deep_full),
        offer("deep-resize", "resize, Lanczos alone", lambda: shrink(0, deep), deep_small),
        offer("deep-resize", "resize, halving by box first", lambda: shrink(2, deep), deep_small),
        offer("deep-area", "shrink", lambda: deep.shrink(4, 4), deep_small),
        offer("deep-table", "maplut", lambda: deep.maplut(table), deep_full),
    ]
    serve("libvips", f"libvips {version}", offers)


if __name__ == "__main__":
    main()
