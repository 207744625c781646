package preview

import (
	"image"

	"github.com/pixcl/pixcl/pipeline"
)

type resident struct {
	kept    image.Image
	release func()
}

// resident returns img as a source that stays on the device, if it is the full picture
// or its head. A slider then uploads nothing.
func (p *painter) resident(img *image.NRGBA) image.Image {
	lasts := func(img *image.NRGBA) bool { return img == p.source.Pixels || img == p.heads[0].pixels }
	p.releaseResidents(lasts)
	if !lasts(img) || area(img.Rect.Size()) > p.source.maxCopy {
		return img
	}
	r, found := p.residents[img]
	if !found {
		r.kept, r.release = pipeline.Keep(img)
		p.residents[img] = r
	}
	return r.kept
}

func (p *painter) releaseResidents(except func(*image.NRGBA) bool) {
	for img, r := range p.residents {
		if !except(img) {
			r.release()
			delete(p.residents, img)
		}
	}
}

// close frees what the devices hold for p, which may be nil.
func (p *painter) close() {
	if p != nil {
		p.releaseResidents(func(*image.NRGBA) bool { return false })
	}
}
