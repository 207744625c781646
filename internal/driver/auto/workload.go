package auto

import (
	"fmt"
	"hash/fnv"
	"image"
	"math"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// workload is a job reduced to what decides its time.
type workload struct {
	// Shape is the same for plans with the same primitives in the same order.
	Shape uint32 `json:"shape"`
	// Bytes would cross to a device and back.
	Bytes float64 `json:"bytes"`
	// Work is in units of one table look-up for one pixel.
	Work float64 `json:"work"`
	// Spared is how much of the cost of Bytes an accelerator avoids, in bytes.
	Spared float64 `json:"spared,omitempty"`

	source, result float64 // their parts of Bytes
}

func weigh(plan *op.Plan, region image.Rectangle) workload {
	rects := make([]image.Rectangle, len(plan.Nodes))
	plan.Demand(rects, region)
	area := func(r image.Rectangle) float64 { return float64(r.Dx()) * float64(r.Dy()) }
	shape := fnv.New32a()
	result := area(region) * (float64(plan.Output().Format.Bytes()) + chromaBytes(plan.Output().Op))
	w := workload{Bytes: result, Work: area(region), result: result}
	for i, node := range plan.Nodes {
		_, _ = fmt.Fprintf(shape, "%T", node.Op)
		if in, ok := node.Op.(op.Input); ok {
			bytes := area(rects[i]) * float64(node.Format.Bytes())
			if w.Bytes += bytes; in.Picture == nil {
				w.source += bytes
			}
		} else {
			w.Work += area(rects[i]) * op.Work(node.Op)
		}
		if _, ok := node.Op.(op.FromYUV); ok {
			bytes := area(rects[i]) * chromaBytes(node.Op)
			w.Bytes, w.source = w.Bytes+bytes, w.source+bytes
		}
	}
	w.Shape = shape.Sum32()
	return w
}

// chromaBytes returns what a primitive moves for each pixel beside its pictures.
func chromaBytes(o op.Op) float64 {
	if yuv, ok := o.(interface{ ChromaBytes() float64 }); ok {
		return yuv.ChromaBytes()
	}
	return 0
}

// sparedBy returns Spared for a device. A resident source does not cross at all, and
// pinned memory crosses in half the time.
func (w workload) sparedBy(device op.Device, job op.Job) (bytes float64) {
	lender := op.LenderOf(device)
	if lender == nil {
		return 0
	}
	if job.Resident != nil {
		bytes = w.source
	} else if lender.Lent(job.Src.Pix) {
		bytes = w.source / 2
	}
	if job.Replaceable && lender.Lent(job.Dst.Pix) {
		bytes += w.result / 2
	}
	return bytes
}

// distance says how little a measurement of w tells about other.
func (w workload) distance(other workload) float64 {
	size := math.Abs(math.Log2(w.Bytes / other.Bytes))
	intensity := math.Abs(math.Log2(w.Work / w.Bytes / (other.Work / other.Bytes)))
	spared := 4 * math.Abs(w.Spared/w.Bytes-other.Spared/other.Bytes)
	if w.Shape != other.Shape {
		return size + intensity + spared + 2
	}
	return size + intensity + spared
}

// sameCase is the distance within which two jobs count as one case.
const sameCase = 0.5

// model is a kind of device before any measurement, in seconds.
type model struct{ perJob, perByte, perWork float64 }

func (m model) seconds(w workload) float64 {
	return m.perJob + m.perByte*(w.Bytes-w.Spared) + m.perWork*w.Work
}

func processorModel(cores int) model {
	return model{perJob: 20e-6, perByte: 0.03e-9, perWork: 0.8e-9 / float64(cores)}
}

var gpuModel = model{perJob: 200e-6, perByte: 0.1e-9, perWork: 0.01e-9}
