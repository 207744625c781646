package main

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestBindingsAreListedWithoutTheirCommentsOrLayout(t *testing.T) {
	var l listing
	err := l.bindings(fstest.MapFS{
		"cmd/libpixcl/pixcl.h": {Data: []byte(`/* pixcl_gone() */
enum { PIXCL_OK = 0, /* PIXCL_NOT = 1 */ };
typedef struct pixcl_pair {
    int a; /* first */
    int b;
} pixcl_pair;
const char *pixcl_name(int a,
                       int b);`)},
		"bindings/android/java/io/github/pixcl/Inner.java": {Data: []byte("final class Inner {\n    public void run() {}\n}")},
		"bindings/android/java/io/github/pixcl/Box.java": {Data: []byte(`/** Not public at all. */
public final class Box {
    public enum Side {
        LEFT(1),
        RIGHT(2);
    }
    static void hidden() {}
    public static Box of(
            int side) {}
}`)},
	})
	want := listing{
		"c const char *pixcl_name(int a, int b)", "c PIXCL_OK = 0", "c struct pixcl_pair { int a; int b; }",
		"java Box: public final class Box", "java Box: public enum Side", "java Box: public static Box of(int side)",
		"java Box: Side.LEFT", "java Box: Side.RIGHT",
	}
	if err != nil || !slices.Equal(l, want) {
		t.Errorf("got %q, %v", l, err)
	}
}
