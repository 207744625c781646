"""Blurs a numpy array of RGBA pixels through libpixcl, and prints its middle row."""

import ctypes
import struct

import numpy as np

pixcl, blur = ctypes.CDLL("libpixcl.so"), ctypes.c_uint64()
pixcl.pixcl_error.restype = ctypes.c_char_p
source, result = np.full((2, 9, 16, 4), 255, np.uint8)
source[:, :8, :3] = 0
# Each is a pixcl_image: PIXCL_RGBA, the width and the height, and one plane.
images = [struct.pack("5iPN7N", 1, 16, 9, 0, 0, a.ctypes.data, a.nbytes, *[0] * 7) for a in (source, result)]
recipe = b'{"version": 1, "filters": [{"name": "blur", "sigma": 2}]}'
if pixcl.pixcl_pipeline_new(recipe, None, 0, ctypes.byref(blur)) or pixcl.pixcl_run(blur, *images, None):
    raise RuntimeError(pixcl.pixcl_error().decode())
print(*result[4, :, 0])
