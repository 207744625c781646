# `make help` lists the targets. Files in make/ add their own, and join `test`
# or `lint` by naming a prerequisite of it.

.DEFAULT_GOAL := build
.PHONY: help build run demo test test-go test-race setup generate clean
.PHONY: lint lint-format lint-go lint-import-rules lint-generated lint-python lint-shell

# Tools live outside the checkout, so that a fresh clone does not build them again.
export TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/pixcl-tools
GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint

# $(call sources,SUFFIX) finds the project's files, with or without git.
sources = $(shell find . \( -name .git -o -path ./bin -o -path ./build -o -path ./dist \) -prune -o -type f -name '*$(1)' -print)

-include $(sort $(wildcard make/*.mk))

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.* ## \(.*\)/\1\t\2/p' $(MAKEFILE_LIST) | sort | expand -t 21

build: ## build the command line as bin/pixcl
	CGO_ENABLED=0 go build -o bin/pixcl ./cmd/pixcl

demo: packages-codecs packages-opencl build ## filter the sample picture and compare the devices
	@mkdir -p build/demo
	bin/pixcl sample -o build/demo/sample.jpg
	bin/pixcl apply build/demo/sample.jpg -o build/demo/edges.png -f invert -f blur:sigma=2 -f sobel --verify
	bin/pixcl bench --image build/demo/sample.jpg -f invert -f blur:sigma=2 -f sobel
	@echo "The pictures are in build/demo."

setup: ## install every system package that building and testing need
	@scripts/install-packages.sh scripts/packages/*.txt

# packages-NAME installs only what scripts/packages/NAME.txt lists.
packages-%: scripts/packages/%.txt
	@scripts/install-packages.sh $<

test: test-go test-race ## run every test

# Some tests build other packages themselves, which the test cache cannot see.
test-go: setup
	go test -timeout 30m -count=1 ./...

# Checks of pixels, sizes and layout alone are long, and share nothing that the others do not.
# With the tag ci, Fyne leaves out OpenGL, which these tests never reach.
race := go test -timeout 30m -count=1 -tags ci -race -short
test-race: setup
	$(race) -skip '^Test(Corpus|Profiles|Orientation|EveryFaxCoding|.*IsAboutAs|Every.*Fits?$$)' $$(go list ./... | grep -v /tests/conformance)
	$(race) -run 'RandomChains|Stream|Barriers|Animation' ./tests/conformance

generate: ## write the generated files again
	go generate ./...

lint: lint-format lint-go lint-import-rules lint-generated lint-python lint-shell ## run every static check

lint-format:
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "Run gofmt -w on:" $$unformatted; exit 1; }

lint-go: setup $(GOLANGCI)
	@set -e; for module in $(dir $(call sources,go.mod)); do \
		echo "go vet and golangci-lint in $$module"; \
		(cd $$module && go vet -tags e2e ./... && "$(GOLANGCI)" run --build-tags e2e --config "$(CURDIR)/.golangci.yml" ./...); \
	done

lint-import-rules: $(GOLANGCI)
	scripts/check-import-rules.sh "$(GOLANGCI)"

lint-generated: setup
	scripts/check-generated.sh

lint-python:
	scripts/lint-python.sh $(call sources,.py)

lint-shell: packages-checks
	shellcheck .ci/run $(call sources,.sh) $(call sources,.bash)

$(GOLANGCI):
	GOBIN="$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

clean: ## remove what was built
	rm -rf bin build dist
