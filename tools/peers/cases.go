//go:build unix

package main

import (
	"fmt"
	"image"

	"github.com/pixcl/pixcl/pipeline"
)

// Who takes part. The drivers use these names too.
const (
	ourName      = "pixcl"
	copyName     = "copy"
	imagingName  = "imaging"
	stripsName   = "OpenCV in strips"
	transferName = "write + read"
)

const mainChain = "invert blur:2 sobel"

// slanted has the corners that the drivers use too.
const slanted = "perspective:8%/5%,95%/2%,99%/97%,3%/90%,width=100%,height=100%"

// benchCase is one job that pixcl and its peers all do.
type benchCase struct {
	name, title, chain string
	// forms stands in for chain. The peers do what the first does, and the slowest counts.
	forms func(picture *image.NRGBA) ([]form, error)
	// kernelsOnly leaves out the time that pixels take to reach the device and return.
	kernelsOnly bool
	memory      memory
	depth       int
	goals       []goal
}

type form struct {
	name     string
	pipeline *pipeline.Pipeline
}

func (c benchCase) ourForms(picture *image.NRGBA) ([]form, error) {
	if c.forms != nil {
		return c.forms(picture)
	}
	p, err := parseChain(c.chain)
	if err != nil {
		return nil, err
	}
	return []form{{c.chain, p.WithDepth(c.depth)}}, nil
}

// peersName is the case that the peers do beside it.
func (c benchCase) peersName() string {
	if c.memory != inGo {
		return pinnedCase
	}
	return c.name
}

// goal compares pixcl with the fastest of some rivals. With no bound it only informs.
type goal struct {
	rivals []string
	// pixcl is to be atLeast times as fast, or take within times as long, or under
	// so many milliseconds.
	atLeast, within, under float64
}

func (g goal) judge(ours, theirs float64) (target string, met bool) {
	switch {
	case g.atLeast > 0:
		return fmt.Sprintf("%gx as fast", g.atLeast), theirs >= g.atLeast*ours
	case g.within > 0:
		return fmt.Sprintf("within %gx", g.within), ours <= g.within*theirs
	case g.under > 0:
		return fmt.Sprintf("under %g ms", g.under), ours < g.under
	}
	return "", false
}

func quarter(size image.Point) image.Point { return size.Div(4) }

func cpuCases(size image.Point) []benchCase {
	best := func(times float64) goal { return goal{rivals: []string{"OpenCV", "libvips"}, atLeast: times} }
	openCV := func(times float64) []goal { return []goal{{rivals: []string{"OpenCV"}, atLeast: times}} }
	copies := func(times float64) goal { return goal{rivals: []string{copyName}, within: times} }
	strips := goal{rivals: []string{stripsName}}
	pureGo := goal{rivals: []string{imagingName}, atLeast: 10}
	resize := fmt.Sprintf("resize:width=%d,height=%d,mode=stretch", quarter(size).X, quarter(size).Y)
	return append([]benchCase{
		{name: "invert", title: "invert", chain: "invert", goals: []goal{copies(1.15), best(0), strips, pureGo}},
		{name: "blur2", title: "blur:2", chain: "blur:2", goals: []goal{best(3), strips, pureGo}},
		{name: "blur20", title: "blur:20", chain: "blur:20", goals: []goal{best(20), pureGo}},
		{name: "sobel", title: "sobel", chain: "sobel", goals: []goal{best(3), strips}},
		{name: "median", title: "median:1", chain: "median:1", goals: []goal{best(1.4), strips}},
		{name: "median2", title: "median:2", chain: "median:2", goals: openCV(3.7)},
		{name: "median3", title: "median:3", chain: "median:3", goals: openCV(30)},
		{name: "median7", title: "median:7", chain: "median:7", goals: openCV(12)},
		{name: "bilateral", title: "bilateral:2", chain: "bilateral:2", goals: openCV(2.5)},
		{name: "box", title: "box-blur:8", chain: "box-blur:8", goals: openCV(1.5)},
		{name: "rotate", title: "rotate 15°, canvas kept", chain: "rotate:15,canvas=keep", goals: openCV(3)},
		{name: "turn", title: "rotate 90°", chain: "rotate:90", goals: openCV(1.2)},
		{name: "flip", title: "flip", chain: "flip", goals: openCV(1)},
		{name: "blend", title: "blend, normal", forms: blendForms(false), goals: openCV(1)},
		{name: "modes", title: "blend, the dearest mode", forms: blendForms(true), goals: []goal{{rivals: []string{"OpenCV"}, within: 2}}},
		{name: "equalize", title: "equalize", chain: "equalize", goals: []goal{copies(4)}},
		{name: "vignette", title: "vignette", chain: "vignette", goals: []goal{copies(2.5)}},
		{name: "grain", title: "grain", chain: "grain", goals: []goal{copies(3)}},
		{name: "lut", title: "lut, 33 a side", forms: cubeForms, goals: []goal{copies(10)}},
		{name: "resize", title: "Lanczos to a quarter", chain: resize, goals: []goal{best(2), pureGo}},
		{name: "perspective", title: "perspective", chain: slanted, goals: openCV(1.5)},
		{name: "close", title: "close, a 5x5 square", chain: "morphology:close,radius=2", goals: openCV(1.5)},
		{name: "dilate", title: "dilate, a 31x31 disc", chain: "morphology:dilate,shape=disc,radius=15", goals: openCV(1.5)},
		// The work does not depend on the strength. OpenCV comes closest at 4.
		{name: "denoise", title: "denoise, 5x5 within 11x11", chain: "denoise:5", goals: openCV(1.5)},
		{name: "canny", title: "canny", chain: "canny:50,high=150,sigma=0", goals: openCV(1.5)},
		{name: "guided", title: "guided:8", chain: "guided:8,epsilon=200", goals: openCV(1.5)},
		{name: "mean", title: "adaptive threshold, mean", chain: "adaptive-threshold", goals: openCV(1.5)},
		{name: "clahe", title: "clahe", chain: "clahe", goals: openCV(1.5)},
		{name: "chain", title: "invert, blur:2, sobel", chain: mainChain, goals: []goal{best(3), strips}},
	}, deepCases(resize)...)
}

func gpuCases() []benchCase {
	npp := func(times float64) goal { return goal{rivals: []string{"NPP"}, atLeast: times} }
	floor := goal{rivals: []string{copyName}, within: 1.15}
	const colours = "invert saturation:0.3 gamma:1.2 hue:20 contrast:0.2"
	return []benchCase{
		{name: "invert", title: "invert", chain: "invert", kernelsOnly: true, goals: []goal{floor, npp(0)}},
		{name: "colours", title: "five tables and matrices", chain: colours, kernelsOnly: true, goals: []goal{floor}},
		{name: "blur2", title: "blur:2", chain: "blur:2", kernelsOnly: true, goals: []goal{npp(2)}},
		{name: "blur20", title: "blur:20", chain: "blur:20", kernelsOnly: true, goals: []goal{npp(10)}},
		{name: "sobel", title: "sobel", chain: "sobel", kernelsOnly: true, goals: []goal{npp(2)}},
		{name: "median", title: "median:1", chain: "median:1", kernelsOnly: true, goals: []goal{npp(1.5)}},
		{name: "median2", title: "median:2", chain: "median:2", kernelsOnly: true, goals: []goal{npp(3)}},
		{name: "median3", title: "median:3", chain: "median:3", kernelsOnly: true, goals: []goal{npp(10)}},
		{name: "median4", title: "median:4", chain: "median:4", kernelsOnly: true, goals: []goal{npp(10)}},
		{name: "median7", title: "median:7", chain: "median:7", kernelsOnly: true, goals: []goal{npp(10)}},
		{name: "box6", title: "box-blur:6", chain: "box-blur:6", kernelsOnly: true, goals: []goal{{rivals: []string{copyName}}}},
		{name: "box7", title: "box-blur:7", chain: "box-blur:7", kernelsOnly: true, goals: []goal{{rivals: []string{copyName}}}},
		{name: "chain", title: "invert, blur:2, sobel", chain: mainChain, kernelsOnly: true, goals: []goal{npp(2.5)}},
		{name: "trip", title: "the chain, with transfers", chain: mainChain, goals: []goal{
			{rivals: []string{transferName}, under: 12}, {rivals: []string{"OpenCV OpenCL"}},
		}},
		{name: pinnedCase, title: "the chain, in pinned memory", chain: mainChain, memory: pinned, goals: []goal{{rivals: []string{transferName}, under: 5}}},
		{name: "resident", title: "the chain, from a resident source", chain: mainChain, memory: resident, goals: []goal{{rivals: []string{transferName}}}},
	}
}
