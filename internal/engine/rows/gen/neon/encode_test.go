package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// LLVM is given no extensions, so it also refuses whatever Armv8.0 lacks.
func TestLLVMAssemblesEachCommentToItsWord(t *testing.T) {
	var generated []byte
	jpeg, _ := filepath.Glob("../../../../../imageio/internal/format/jpeg/kernels/*_arm64.s")
	if len(jpeg) == 0 {
		t.Fatal("JPEG's kernels have moved")
	}
	for _, path := range append(jpeg, "../../neon_arm64.s", "../../median_arm64.s", "../../../machine/neon_arm64.s", "../../../../../imageio/internal/scanline/neon_arm64.s") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		generated = append(generated, text...)
	}
	words := regexp.MustCompile(`WORD +\$0x(\w{8}) // (.*)`).FindAllStringSubmatch(string(generated), -1)
	if all := bytes.Count(generated, []byte("WORD")); all == 0 || len(words) != all {
		t.Fatalf("%d of %d words have an instruction beside them", len(words), all)
	}
	var source, problems strings.Builder
	for _, w := range words {
		fmt.Fprintln(&source, w[2])
	}
	llvm := exec.CommandContext(t.Context(), "llvm-mc", "-triple=aarch64", "-show-encoding")
	llvm.Stdin, llvm.Stderr = strings.NewReader(source.String()), &problems
	listing, err := llvm.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &problems)
	}
	encodings := regexp.MustCompile(`\[0x(..),0x(..),0x(..),0x(..)\]`).FindAllStringSubmatch(string(listing), -1)
	if len(encodings) != len(words) {
		t.Fatalf("LLVM made %d words of %d", len(encodings), len(words))
	}
	for i, e := range encodings {
		if want := e[4] + e[3] + e[2] + e[1]; words[i][1] != want {
			t.Errorf("%s is %s, want %s", words[i][2], words[i][1], want)
		}
	}
	t.Log(len(words), "words agree")
}
