package filters

import (
	"math"

	"github.com/pixcl/pixcl/filters/graph"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// sharpenDeep is op.Unsharp for Deep pictures, in light if the filter asks for that.
func sharpenDeep(f Filter, in, blurred *op.Node) *op.Node {
	const amountBits = 11 // with which ten times a difference fits
	amount, p := f.Float("amount"), graph.Of(in)
	sharp, soft := coloursOf(p), coloursOf(graph.Of(blurred))
	var light *fineLight
	if f.curve() != nil {
		light = f.fineLight()
	}
	for c, v := range sharp {
		detail := v.Sub(soft[c])
		if light != nil {
			// The product has four bits fewer. Past a whole white, either way, it changes nothing.
			more := light.light(v).Sub(light.light(soft[c])).Shl(2).MulHigh(graph.Const(int(toFixed(amount, 26))))
			sharp[c] = light.plus(v, more.Clamp(-fineLightOne>>4, fineLightOne>>4).Shl(4))
		} else if coarse := math.Ldexp(amount, amountBits); coarse == math.Round(coarse) {
			sharp[c] = v.Add(detail.Times(int(coarse)).Round(amountBits))
		} else {
			sharp[c] = v.Add(detail.Scale(amount))
		}
		// Like a blur of 8 bits, the threshold takes the nearest level.
		if least := 257*f.Int("threshold") - 128; least > 0 {
			sharp[c] = graph.Select(detail.Abs().Less(graph.Const(least)), v, sharp[c])
		}
	}
	_, _, _, alpha := p.RGBA()
	return p.Like(sharp[0], sharp[1], sharp[2], alpha).Node()
}
