package pipeline

import (
	"image"
	"slices"
	"sync"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// cachedPlans covers the landscapes and portraits of a few cameras.
const cachedPlans = 8

// planCache spares pictures of recent sizes from building tables again.
type planCache struct {
	mu     sync.Mutex
	recent []keyedPlan // the latest used is first
}

type planKey struct {
	size      image.Point
	maxPixels int64
	formats
	// colours is zero for a chain that has none to convert.
	colours colours
}

type keyedPlan struct {
	key  planKey
	plan *op.Plan
}

// find returns nil for a plan that it does not have.
func (c *planCache) find(key planKey) *op.Plan {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, entry := range c.recent {
		if entry.key == key {
			c.putFirst(entry)
			return entry.plan
		}
	}
	return nil
}

func (c *planCache) add(key planKey, plan *op.Plan) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.putFirst(keyedPlan{key, plan})
}

func (c *planCache) putFirst(entry keyedPlan) {
	others := slices.DeleteFunc(c.recent, func(other keyedPlan) bool { return other.key == entry.key })
	c.recent = slices.Insert(others[:min(len(others), cachedPlans-1)], 0, entry)
}
