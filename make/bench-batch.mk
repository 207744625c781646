.PHONY: bench-batch

# A Python that has pyvips, such as conda-forge's.
PEERS_PYTHON ?= python3

bench-batch: packages-codecs build ## time a batch of JPEGs beside libvips and disintegration/imaging
	go build -o build/bench/imaging ./bench/batch/imaging
	$(PEERS_PYTHON) bench/batch/compare.py bin/pixcl build/bench/imaging $(BATCH_FLAGS)
