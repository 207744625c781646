.PHONY: bench bench-build bench-gpu bench-frames bench-sweeps bench-chart bench-batch bench-codecs bench-scaling test-references

# A Python that has cv2 and pyvips. By default one is made from conda-forge.
PEERS := $(TOOLS)/opencv-4.13-libvips-8.18-scipy
PYTHON ?= $(PEERS)/bin/python
peers-python := $(filter $(PEERS)/%,$(PYTHON))

# FLAGS go to the benchmark, such as FLAGS="-only blur2,sobel -peers opencv -rounds 5".
SWEEPS ?= sigma radius odd alpha light depth scale cores catalogue

$(PEERS)/bin/python:
	@conda=$$(command -v micromamba || command -v mamba || command -v conda) || \
		{ echo "Install micromamba, or name a Python that has cv2 and pyvips: make bench PYTHON=..."; exit 1; }; \
	"$$conda" create --quiet --yes --prefix "$(PEERS)" --override-channels --channel conda-forge \
		python=3.12 'py-opencv=4.13=headless*' libvips=8.18 pyvips scipy pillow

test-references: build $(peers-python) ## compare filters' pixels with OpenCV's, SciPy's, libvips's and Pillow's
	"$(PYTHON)" tools/references/harness.py bin/pixcl $(FAMILIES)

bench-build:
	CGO_ENABLED=0 go build -o build/bench/peers ./tools/peers

bench: bench-build $(peers-python) ## time the CPU beside OpenCV, libvips and disintegration/imaging
	build/bench/peers cpu -python "$(PYTHON)" -json build/bench/cpu.json $(FLAGS)

bench-gpu: bench-build ## time an NVIDIA GPU beside NPP and OpenCV's OpenCL; needs nvcc
	tools/peers/gpu.sh -json build/bench/gpu.json $(FLAGS)

bench-frames: bench-build $(peers-python) ## time camera frames beside OpenCV and video beside ffmpeg; FLAGS="-device opencl" for a GPU
	build/bench/peers frames -python "$(PYTHON)" $(FLAGS)

bench-sweeps: bench-build ## look for cliffs over parameters, sizes, alpha, light, depth, cores and the catalogue
	@set -e; for sweep in $(SWEEPS); do build/bench/peers $$sweep $(FLAGS); done

bench-chart: bench-build ## draw docs/images/performance.svg from the latest comparisons
	build/bench/peers chart $(wildcard build/bench/cpu.json build/bench/gpu.json) > build/bench/chart.svg
	cp build/bench/chart.svg docs/images/performance.svg

bench-batch: packages-codecs build $(peers-python) ## time a batch of JPEGs beside libvips and disintegration/imaging
	go build -o build/bench/imaging ./tools/peers/batch/imaging
	"$(PYTHON)" tools/peers/batch/compare.py bin/pixcl build/bench/imaging $(FLAGS)

PHOTO ?= build/bench/sample.png

build/bench/sample.png: | build
	@mkdir -p $(@D)
	bin/pixcl sample -o $@

bench-codecs: packages-codecs build $(PHOTO) $(peers-python) ## time file to file beside the vips command, with peak memory
	PATH="$(dir $(PYTHON)):$$PATH" python3 tools/peers/codecs/compare.py bin/pixcl "$(PHOTO)" $(FLAGS)

bench-scaling: build $(PHOTO) ## time a photo and a batch on one core and on all, and blur two gigapixels
	python3 tools/peers/codecs/compare.py bin/pixcl "$(PHOTO)" --modes scaling giant $(FLAGS)
