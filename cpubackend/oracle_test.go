package cpubackend_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/pixcl/pixcl/cpubackend"
	"github.com/pixcl/pixcl/internal/op/optest"
)

func TestAnyPlanMatchesTheOracleHoweverItIsSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			optest.CheckRandomPlan(t, cpubackend.New(cpubackend.Options{
				Workers:    rapid.IntRange(0, 5).Draw(t, "workers"),
				TileWidth:  rapid.SampledFrom([]int{0, 0, 1, 7, 33, 70}).Draw(t, "width"),
				TileHeight: rapid.IntRange(0, 40).Draw(t, "height"),
				Portable:   rapid.IntRange(0, 2).Draw(t, "portable") == 2,
			}))
		}
	})
}
