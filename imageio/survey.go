package imageio

import (
	"image"

	"github.com/pixcl/pixcl/imageio/internal/codec"
	"github.com/pixcl/pixcl/imageio/internal/kind"
	"github.com/pixcl/pixcl/imageio/internal/metadata/profile"
	"github.com/pixcl/pixcl/imageio/internal/raster"
)

// maxUndecided is the largest picture of many colours that waits for its last row
// to show whether it needs alpha.
const maxUndecided = 32 << 20

// asks returns what the format's encoder wants to know before its first row.
func (o EncodeOptions) asks() kind.Traits {
	c := containers[o.Format]
	return kind.Traits{Opaque: c.declaresAlpha, Grey: c.grey && o.Profile.allowsGrey(), Few: c.palette || o.Format == BMP && o.Colors > 0}
}

// waitsForOpacity goes by the size alone, so that the strips' heights change nothing.
func waitsForOpacity(size image.Point) bool { return size.X <= maxUndecided/4/size.Y }

// waitingMemory estimates what rows take while they wait for the answers.
func waitingMemory(asks kind.Traits, size image.Point, depth raster.Depth) (total int64) {
	if asks.Grey || asks.Few {
		total = kind.Memory(depth.Spread(size))
	}
	if asks.Opaque && waitsForOpacity(size) {
		total += 3 * depth.Memory(size) / 4
	}
	return total
}

// A survey keeps a job's rows until it is known what kind of picture they make. For
// a colour photograph that is at once.
type survey struct {
	*kind.Survey
	waiting *kind.Queue
	job     *codec.Job
	// tellsOpacity is set if the job is yet to learn that.
	tellsOpacity bool
	// flattens is set if transparency will be laid on the background.
	flattens bool
}

// newSurvey returns nil if there is nothing to find out.
func newSurvey(job *codec.Job, asks kind.Traits) *survey {
	// Opacity is always looked for, since opaque rows wait in less memory.
	traits := kind.NewSurvey(kind.Traits{Opaque: true, Grey: asks.Grey, Few: asks.Few}, job.Depth)
	s := &survey{traits, kind.NewQueue(traits, job.Size.X), job, asks.Opaque && !job.Opaque, !asks.Opaque}
	if !s.open() {
		return nil
	}
	return s
}

// open reports whether a later row could change the answer.
func (s *survey) open() bool {
	return s.Grey || s.Few || s.Opaque && s.tellsOpacity && waitsForOpacity(s.job.Size)
}

// conclude tells the job, once the survey is not open or has seen the last row.
func (s *survey) conclude(format Format, wasGrey bool) {
	if !s.open() {
		return
	}
	job, back := s.job, s.job.Background
	job.Opaque, job.Palette = job.Opaque || s.Opaque, s.Palette()
	grey := s.Grey && (s.Opaque || !s.flattens || back.R == back.G && back.G == back.B)
	job.Grey = grey && !prefersPalette(job, format) && fitProfileToGrey(job, format, wasGrey)
	if job.Grey && (!job.Opaque || kind.GreyDepth(job.Palette) == 8) {
		job.Palette = nil
	}
}

// prefersPalette is for a picture that could be written as grey too.
func prefersPalette(job *codec.Job, format Format) bool {
	switch colours := job.Palette; {
	case colours == nil, format.isNetpbm():
		return false
	case job.Opaque:
		return job.Indexed && kind.GreyDepth(colours) > 1
	default: // only PNG's palette has alpha, which spares a second channel
		return format == PNG && (job.Indexed || len(colours) <= 16 || colours[1].A == 255)
	}
}

// look surveys a strip, and keeps it if the answer must wait for later ones.
func (w *Writer) look(strip *image.NRGBA, last bool) error {
	s := w.survey
	for y := 0; y < strip.Rect.Dy() && s.open(); y++ {
		if err := w.ctx.Err(); err != nil {
			return err
		}
		s.Add(raster.Row(strip, y))
	}
	if s.open() && !last {
		return s.waiting.Push(strip)
	}
	s.conclude(w.opts.Format, w.meta.origin.storage.Grey)
	w.meta.origin.noteWidening(w.opts.Format, w.job)
	if err := w.start(); err != nil {
		return err
	}
	if err := s.waiting.Drain(w.pass); err != nil {
		return err
	}
	w.survey = nil
	return w.pass(strip)
}

// fitProfileToGrey gives a grey picture a profile that a grey file may have, and under
// which it looks the same. It reports whether there is one.
func fitProfileToGrey(job *codec.Job, format Format, wasGrey bool) bool {
	if job.ICC == nil {
		return true
	}
	if job.GreyICC != nil {
		job.ICC = job.GreyICC
		return true
	}
	if format == PNG && (job.ColourChunks["gAMA"] != nil || job.ColourChunks["cHRM"] != nil) {
		job.ICC = nil // it only repeats those
		return true
	}
	p, err := profile.Parse(job.ICC)
	if err != nil || p.Space != profile.RGB {
		return err == nil
	}
	if convert, _ := p.ToSRGB(); convert != nil && job.Depth == raster.Deep && !wasGrey {
		return false // a grey profile is near enough only for 8 bits
	}
	var levels []byte
	for _, c := range job.Palette {
		levels = append(levels, c.R)
	}
	for level := 0; level < 256 && job.Palette == nil; level++ {
		levels = append(levels, byte(level))
	}
	data, ok := p.ForGreys(levels, job.Depth)
	switch {
	case !ok, containers[format].bare: // there the pixels are converted
		return ok
	case data == nil:
		job.Notices.Remark("a grey %s holds no RGB profile, so that was left out; the greys look the same", format)
	default:
		job.Notices.Remark("a grey %s holds no RGB profile, so it has a grey one that looks the same", format)
	}
	job.ICC = data
	return true
}
