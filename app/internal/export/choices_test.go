package export

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"slices"
	"testing"

	"github.com/pixcl/pixcl/app/internal/preview"
	"github.com/pixcl/pixcl/assets"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/engine/colourspace/spacetest"
)

func TestEveryFormatIsMeasuredAsItIsWritten(t *testing.T) {
	if !slices.Contains(Formats(), imageio.PDF) {
		t.Errorf("the formats are %v", Formats())
	}
	for _, format := range Formats() {
		job := newJob()
		job.Chain, job.Encoding = Within(48, job.Chain), imageio.EncodeOptions{Format: format, Quality: 80}
		var file bytes.Buffer
		_, err := job.Encode(t.Context(), &file)
		size, _, measureErr := job.Measure(t.Context())
		if err = errors.Join(err, measureErr); err != nil || size != int64(file.Len()) {
			t.Errorf("%s: measured %d bytes of %d, %v", format, size, file.Len(), err)
		}
		if header, err := imageio.Probe(&file); format.Readable() && header.Size != image.Pt(32, 48) {
			t.Errorf("%s: the size is %v, %v", format, header.Size, err)
		}
	}
}

func TestAnExporterGetsTheColoursAndMetadataThatWereChosen(t *testing.T) {
	pixels := assets.Sample(9, 6)
	meta := imageio.Metadata{}.WithProfile(spacetest.AdobeRGB()).WithArtist("Zoë").WithLocation(imageio.Location{Latitude: 1, Longitude: 2})
	type kept struct{ location, artist, profile, pixels bool }
	for want, encoding := range map[kept]imageio.EncodeOptions{
		{true, true, true, true}:   {},
		{false, true, true, true}:  {StripGPS: true},
		{false, false, true, true}: {Strip: true},
		{true, true, false, false}: {Profile: imageio.SRGB()},
	} {
		var got kept
		job := Job{Source: preview.NewSource(pixels, meta, 1), Encoding: encoding}
		job.Exporter = func(_ context.Context, _ io.Writer, result *image.NRGBA, meta imageio.Metadata) error {
			_, located := meta.Location()
			got = kept{located, meta.Artist() != "", meta.Profile() != nil, bytes.Equal(result.Pix, pixels.Pix)}
			return nil
		}
		if _, err := job.Encode(t.Context(), io.Discard); err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}
