.PHONY: test-arm test-arm-pocl bench-arm

test: test-arm

test-arm: setup ## check NEON, and the pinned hashes on 64- and 32-bit Arm, under emulation
	scripts/test-arm.sh

test-arm-pocl: packages-arm-test ## run the conformance suite on arm64 PoCL, under emulation (slow)
	scripts/test-arm-pocl.sh $(FLAGS)

bench-arm: packages-arm-test ## count instructions a pixel for NEON and portable Go, under emulation
	scripts/count-arm-instructions.sh $(FILTERS)
