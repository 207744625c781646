"""A camera's frame in OpenCV. Usage: with_opencv_frames.py NV21-FILE WIDTH HEIGHT"""

import sys

import cv2
import numpy as np
from protocol import Offer, Pixels, serve


def main() -> None:
    width, height = int(sys.argv[2]), int(sys.argv[3])
    frame = np.fromfile(sys.argv[1], np.uint8).reshape(height * 3 // 2, width)
    result = np.zeros((height, width, 4), np.uint8)

    def convert() -> Pixels:
        cv2.cvtColor(frame, cv2.COLOR_YUV2RGBA_NV21, dst=result)
        return result

    serve("OpenCV", f"OpenCV {cv2.__version__}", [Offer("nv21", "cvtColor", convert)])


if __name__ == "__main__":
    main()
