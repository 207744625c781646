.PHONY: libpixcl

DIST ?= dist

libpixcl: ## build libpixcl.so, pixcl.h and pixcl.pc in dist/ (TEXT=1 adds the text filter)
	scripts/build-libpixcl.sh "$(DIST)/libpixcl.so"
	cp cmd/libpixcl/pixcl.h "$(DIST)"
	sed "s/@VERSION@/$$(sed -n 's/^const Number = "\(.*\)"/\1/p' internal/base/version/version.go)/" cmd/libpixcl/pixcl.pc.in > "$(DIST)/pixcl.pc"
