"""The comparison's cases in OpenCV. Usage: with_opencv.py whole|strips|opencl FILE WIDTH HEIGHT

whole calls each function on the whole picture, and leaves threads to OpenCV.
strips schedules it by hand: each core takes strips that fit its cache through every step.
opencl uploads the picture, runs the chain on the device and downloads the result.
"""

import math
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import cv2
import numpy as np
from protocol import Offer, Pixels, deepened, gamma_table, read_source, serve

# A NumPy array or a cv2.UMat.
Mat = Any
EDGE = cv2.BORDER_REPLICATE
STRIP_ROWS = (32, 128)


class Steps:
    """OpenCV's functions, each writing into the destination that it had last time."""

    def __init__(self) -> None:
        self.kept: dict[str, Mat] = {}

    def call(self, name: str, function: Callable[..., Mat], *args: object, **options: object) -> Mat:
        output = "magnitude" if function is cv2.magnitude else "dst"
        self.kept[name] = function(*args, **options, **{output: self.kept.get(name)})
        return self.kept[name]

    def invert(self, src: Mat) -> Mat:
        # Sparing alpha would take OpenCV many times as long.
        return self.call("inverted", cv2.bitwise_not, src)

    def blur(self, src: Mat, sigma: float, form: str) -> Mat:
        taps = 2 * math.ceil(3 * sigma) + 1
        if form == "sepFilter2D":
            kernel = cv2.getGaussianKernel(taps, sigma, cv2.CV_32F)
            return self.call("blurred", cv2.sepFilter2D, src, -1, kernel, kernel, borderType=EDGE)
        hint = {"hint": cv2.ALGO_HINT_APPROX} if form == "GaussianBlur, approximate" else {}
        return self.call("blurred", cv2.GaussianBlur, src, (taps, taps), sigma, borderType=EDGE, **hint)

    def sobel(self, src: Mat) -> Mat:
        grey = self.call("grey", cv2.cvtColor, src, cv2.COLOR_RGBA2GRAY)
        gx = self.call("gx", cv2.Sobel, grey, cv2.CV_32F, 1, 0, borderType=EDGE)
        gy = self.call("gy", cv2.Sobel, grey, cv2.CV_32F, 0, 1, borderType=EDGE)
        edges = self.call("edges", cv2.convertScaleAbs, self.call("length", cv2.magnitude, gx, gy))
        return self.call("rgba", cv2.cvtColor, edges, cv2.COLOR_GRAY2RGBA)

    def canny(self, src: Mat) -> Mat:
        grey = self.call("grey", cv2.cvtColor, src, cv2.COLOR_RGBA2GRAY)
        self.kept["canny"] = cv2.Canny(grey, 50, 150, edges=self.kept.get("canny"), L2gradient=True)
        return self.call("rgba", cv2.cvtColor, self.kept["canny"], cv2.COLOR_GRAY2RGBA)

    def median(self, src: Mat) -> Mat:
        return self.call("median", cv2.medianBlur, src, 3)

    def chain(self, src: Mat, form: str) -> Mat:
        return self.sobel(self.blur(self.invert(src), 2, form))


Filter = Callable[[Steps, Mat], Mat]
BLURS = ["GaussianBlur", "GaussianBlur, approximate", "sepFilter2D"]
# Case, form, rows read above and below, and the filter.
FILTERS: list[tuple[str, str, int, Filter]] = [
    ("invert", "bitwise_not", 0, Steps.invert),
    *(("blur2", form, 6, partial(Steps.blur, sigma=2, form=form)) for form in BLURS),
    *(("blur20", form, 60, partial(Steps.blur, sigma=20, form=form)) for form in BLURS),
    ("sobel", "cvtColor, Sobel, magnitude", 1, Steps.sobel),
    ("median", "medianBlur", 1, Steps.median),
    *(("chain", f"with {form}", 7, partial(Steps.chain, form=form)) for form in BLURS),
]


def perspective(source: Pixels) -> list[Offer]:
    size = source.shape[1::-1]
    # pixcl's corners count from the edge of the first pixel, and OpenCV's from its centre.
    own, slanted = (
        (np.array(shares) * size - 0.5).astype(np.float32)
        for shares in (
            [(0, 0), (1, 0), (1, 1), (0, 1)],
            [(0.08, 0.05), (0.95, 0.02), (0.99, 0.97), (0.03, 0.9)],
        )
    )
    warp = partial(
        Steps().call, "warped", cv2.warpPerspective, source, cv2.getPerspectiveTransform(slanted, own), size
    )
    return [Offer("perspective", "warpPerspective", partial(warp, borderMode=EDGE))]


def detail(source: Pixels) -> list[Offer]:
    call, colours = Steps().call, np.ascontiguousarray(source[:, :, :3])
    square, disc = np.ones((5, 5), np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (31, 31))

    def denoise() -> Pixels:
        smooth = call(
            "smooth",
            cv2.fastNlMeansDenoisingColored,
            colours,
            h=4,
            hColor=4,
            templateWindowSize=5,
            searchWindowSize=11,
        )
        result: Pixels = call("rgba", cv2.cvtColor, smooth, cv2.COLOR_RGB2RGBA)
        return result

    return [
        Offer(
            "close",
            "morphologyEx",
            partial(call, "closed", cv2.morphologyEx, source, cv2.MORPH_CLOSE, square),
        ),
        Offer("dilate", "dilate", partial(call, "dilated", cv2.dilate, source, disc)),
        Offer("denoise", "fastNlMeansDenoisingColored", denoise),
    ]


def neighbours(source: Pixels) -> list[Offer]:
    call, colours = Steps().call, np.ascontiguousarray(source[:, :, :3])

    def bilateral() -> Pixels:
        # OpenCV adds up the three differences, where pixcl takes their mean.
        smooth = call("smooth", cv2.bilateralFilter, colours, 9, 3 * 15, 2, borderType=EDGE)
        result: Pixels = call("rgba", cv2.cvtColor, smooth, cv2.COLOR_RGB2RGBA)
        return result

    return [
        *(
            Offer(f"median{r}", "medianBlur", partial(call, "rgba", cv2.medianBlur, source, 2 * r + 1))
            for r in (2, 3, 7)
        ),
        Offer("bilateral", "bilateralFilter", bilateral),
        Offer("box", "blur", partial(call, "rgba", cv2.blur, source, (17, 17), borderType=EDGE)),
    ]


def moves(source: Pixels) -> list[Offer]:
    call, (height, width, _) = Steps().call, source.shape
    turn = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), -15, 1)
    blend = partial(call, "rgba", cv2.addWeighted, source, 0.5, cv2.flip(source, 0), 0.5, 0)
    return [
        Offer("rotate", "warpAffine", partial(call, "rgba", cv2.warpAffine, source, turn, (width, height))),
        Offer("turn", "rotate", partial(call, "turned", cv2.rotate, source, cv2.ROTATE_90_CLOCKWISE)),
        Offer("flip", "flip", partial(call, "rgba", cv2.flip, source, 1)),
        *(Offer(case, "addWeighted", blend) for case in ("blend", "modes")),
    ]


def canny(source: Pixels) -> list[Offer]:
    return [Offer("canny", "cvtColor, Canny", partial(Steps().canny, source))]


def windows(source: Pixels) -> list[Offer]:
    call = Steps().call

    def guided() -> Pixels:
        *colours, alpha = cv2.split(source)
        smooth = [call(f"smooth{i}", cv2.ximgproc.guidedFilter, c, c, 8, 200) for i, c in enumerate(colours)]
        result: Pixels = call("rgba", cv2.merge, [*smooth, alpha])
        return result

    def threshold() -> Pixels:
        grey = call("grey", cv2.cvtColor, source, cv2.COLOR_RGBA2GRAY)
        two_levels = call(
            "two", cv2.adaptiveThreshold, grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 31, 10
        )
        result: Pixels = call("rgba", cv2.cvtColor, two_levels, cv2.COLOR_GRAY2RGBA)
        return result

    return [
        Offer("guided", "split, guidedFilter, merge", guided),
        Offer("mean", "cvtColor, adaptiveThreshold", threshold),
    ]


def clahe(source: Pixels) -> list[Offer]:
    steps, equalizer = Steps(), cv2.createCLAHE(2, (8, 8))

    def on_luma() -> Pixels:
        # The way back is spared alpha, which would take another pass.
        planes = steps.call("planes", cv2.cvtColor, source, cv2.COLOR_RGB2YCrCb)
        luma = steps.call("even", equalizer.apply, steps.call("luma", cv2.extractChannel, planes, 0))
        result: Pixels = steps.call(
            "rgba", cv2.cvtColor, cv2.insertChannel(luma, planes, 0), cv2.COLOR_YCrCb2RGB, dstCn=4
        )
        return result

    return [Offer("clahe", "cvtColor, CLAHE, cvtColor", on_luma)]


def sixteen_bits(source: Pixels) -> list[Offer]:
    deep, steps, (height, width, _) = deepened(source), Steps(), source.shape
    # Its Lanczos is not antialiased, so only the shrinking by area is equal work.
    shrink = partial(
        steps.call, "small", cv2.resize, deep, (width // 4, height // 4), interpolation=cv2.INTER_AREA
    )
    return [
        *(
            Offer(f"deep-blur{sigma}", form, partial(steps.blur, deep, sigma, form))
            for sigma in (2, 20)
            for form in BLURS
        ),
        Offer("deep-area", "resize by area", shrink),
        Offer("deep-table", "LUT", partial(steps.call, "mapped", cv2.LUT, deep, gamma_table())),
    ]


def whole(source: Pixels) -> list[Offer]:
    steps = Steps()
    offers = [Offer(case, form, partial(run, steps, source)) for case, form, _, run in FILTERS]
    for family in (perspective, detail, neighbours, moves, canny, windows, clahe, sixteen_bits):
        offers += family(source)
    return offers


def strips(source: Pixels) -> list[Offer]:
    cv2.setNumThreads(1)
    cores, height, result = len(os.sched_getaffinity(0)), len(source), np.zeros_like(source)
    pool, workers = ThreadPoolExecutor(cores), [Steps() for _ in range(cores)]

    def band(run: Filter, halo: int, rows: int, worker: int) -> None:
        start, end = height * worker // cores, height * (worker + 1) // cores
        if halo == 0:
            cv2.bitwise_not(source[start:end], dst=result[start:end])
            return
        for top in range(start, end, rows):
            bottom, above = min(top + rows, end), min(halo, top)
            strip = run(workers[worker], source[top - above : bottom + halo])
            result[top:bottom] = strip[above : above + bottom - top]

    def run_all(run: Filter, halo: int, rows: int) -> Pixels:
        list(pool.map(partial(band, run, halo, rows), range(cores)))
        return result

    return [
        Offer(case, f"{form}, {rows} rows" if halo else form, partial(run_all, run, halo, rows))
        for case, form, halo, run in FILTERS
        for rows in (STRIP_ROWS if halo else STRIP_ROWS[:1])
        if case != "blur20" and "sepFilter2D" not in form
    ]


def opencl(source: Pixels) -> list[Offer]:
    if not cv2.ocl.useOpenCL():
        sys.exit("OpenCV has no OpenCL device")
    steps = Steps()
    device = cv2.ocl.Device.getDefault().name()

    def trip(form: str) -> Pixels:
        result: Pixels = steps.chain(cv2.UMat(source), form).get()
        return result

    return [Offer("trip", f"with {form}, on {device}", partial(trip, form)) for form in (BLURS[0], BLURS[2])]


def main() -> None:
    who, offers = {
        "whole": ("OpenCV", whole),
        "strips": ("OpenCV in strips", strips),
        "opencl": ("OpenCV OpenCL", opencl),
    }[sys.argv[1]]
    serve(who, f"OpenCV {cv2.__version__}", offers(read_source()))


if __name__ == "__main__":
    main()
