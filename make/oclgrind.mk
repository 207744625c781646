.PHONY: test-oclgrind
test: test-oclgrind

test-oclgrind: setup ## check the kernels for races and stray accesses
	scripts/test-oclgrind.sh
