package preview

import (
	"image"

	"github.com/pixcl/pixcl/pipeline"
)

type resident struct {
	kept    image.Image
	release func()
}

func keep(img image.Image) (r resident) {
	switch img := img.(type) {
	case *image.NRGBA:
		r.kept, r.release = pipeline.Keep(img)
	case *image.NRGBA64:
		r.kept, r.release = pipeline.Keep64(img)
	}
	return r
}

// resident returns img as a source that stays on the device, if it is the full picture
// or its head. A slider then uploads nothing.
func (p *painter) resident(img image.Image) image.Image {
	lasts := func(img image.Image) bool { return img == p.source.Pixels || img == p.heads[0].pixels }
	p.releaseResidents(lasts)
	if !lasts(img) || area(img.Bounds().Size()) > p.source.maxCopy {
		return img
	}
	r, found := p.residents[img]
	if !found {
		r = keep(img)
		p.residents[img] = r
	}
	return r.kept
}

func (p *painter) releaseResidents(except func(image.Image) bool) {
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
		p.releaseResidents(func(image.Image) bool { return false })
	}
}
