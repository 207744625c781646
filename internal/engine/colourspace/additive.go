package colourspace

import (
	"math"
	"sync"
)

type vector [3]float64

// matrix is three rows.
type matrix [3]vector

func (v vector) dot(w vector) float64 {
	return float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2])
}

func (v vector) cross(w vector) (out vector) {
	for i := range out {
		j, k := (i+1)%3, (i+2)%3
		out[i] = float64(v[j]*w[k]) - float64(v[k]*w[j])
	}
	return out
}

func (m *matrix) apply(v vector) vector { return vector{m[0].dot(v), m[1].dot(v), m[2].dot(v)} }

func (m *matrix) inverse() (out matrix, ok bool) {
	determinant := m[0].dot(m[1].cross(m[2]))
	for column := range out {
		for row, v := range m[(column+1)%3].cross(m[(column+2)%3]) {
			out[row][column] = v / determinant
		}
	}
	return out, math.Abs(determinant) > 1e-6
}

func unit(v float64) float64 { return min(max(v, 0), 1) }

// A curve maps 0 to 1 into the same.
type curve func(float64) float64

// lights are what an additive space is made of.
type lights struct {
	toXYZ, fromXYZ matrix
	channels       [3]*channel
}

// additive returns the usual kind of space, in which each channel's curve gives
// an amount of its light, and the lights add up. It is nil if they span no space.
func additive(primaries matrix, curves [3]curve) *Space {
	inverse, ok := primaries.inverse()
	if !ok {
		return nil
	}
	channels := [3]*channel{newChannel(curves[0]), newChannel(curves[1]), newChannel(curves[2])}
	for c := 1; c < len(channels); c++ { // equal curves share their deep tables, which are large
		if channels[c].light == channels[0].light && channels[c].ends == channels[0].ends {
			channels[c] = channels[0]
		}
	}
	l := &lights{primaries, inverse, channels}
	return &Space{
		lights: l, deepToXYZ: l.deepToXYZ, deepFromXYZ: l.deepFromXYZ,
		toXYZ: func(colour levels) vector {
			return primaries.apply(vector{channels[0].light[colour[0]], channels[1].light[colour[1]], channels[2].light[colour[2]]})
		},
		fromXYZ: func(xyz vector) levels {
			light := inverse.apply(xyz)
			return levels{channels[0].level(light[0]), channels[1].level(light[1]), channels[2].level(light[2])}
		},
	}
}

// channel is a curve as tables, both ways, so that none needs to be inverted.
type channel struct {
	light [256]float64
	// ends has the light at which each level gives way to the next.
	ends [255]float64
	// starts has the level of each coarse step of light.
	starts [coarseSteps + 1]uint8
	deep   func() *deepChannel
}

const (
	coarseSteps = 4096
	// Every space's black is taken to no light, unless it is lighter than this.
	lightestBlack = 0.18
)

func newChannel(c curve) *channel {
	ch, black := new(channel), min(c(0), lightestBlack)
	light := func(value float64) float64 { return (c(value) - black) / (1 - black) }
	at := func(level float64) float64 { return light(level / 255) }
	ch.deep = sync.OnceValue(func() *deepChannel { return newDeepChannel(light) })
	for level := range ch.light {
		ch.light[level] = at(float64(level))
	}
	for level := range ch.ends {
		ch.ends[level] = at(float64(level) + 0.5)
	}
	for step := range coarseSteps {
		ch.starts[step+1] = ch.climb(ch.starts[step], float64(step+1)/coarseSteps)
	}
	return ch
}

func (ch *channel) level(light float64) uint8 {
	return ch.climb(ch.starts[int(unit(light)*coarseSteps)], light)
}

func (ch *channel) climb(level uint8, light float64) uint8 {
	for level < 255 && light > ch.ends[level] {
		level++
	}
	return level
}
