package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/imageio"
)

type applyCommand struct {
	chain      chainFlags
	output     string
	format     imageio.Format
	device     string
	inPlace    bool
	collection collectionFlags
	asJSON     bool
	matrix     matrixChoice
	options    batch.Options
	// folder and names are output as a batch takes it.
	folder batch.Folder
	names  batch.Template
}

func newApplyCommand() *cobra.Command {
	var a applyCommand
	cmd := &cobra.Command{
		Use:   "apply IN... -o OUT [-f FILTER]...",
		Short: "Filter or convert a picture, a batch of them, or a Y4M video",
		Long: `Filter or convert a picture, a batch of them, or a Y4M video.

IN is a file, a folder, or - for standard input. OUT is a file, a folder for a
batch, a pattern with {name} and {ext}, or - for standard output. Each output is
written whole or not at all.`,
		Example: `  pixcl apply photo.jpg -o out.png -f invert -f blur:2 -f sobel
  pixcl apply photo.heic -o photo.jpg -q 85 --strip
  pixcl apply holiday/ -o small/ --recursive -f resize:1600,enlarge=false -f sharpen
  pixcl apply *.png -o 'out/{name}_web.jpg' -f 'resize:800x600>'
  pixcl apply dark.tif -o pushed.png --depth 16 -f exposure:5
  pixcl apply in.gif -o out.webp --frames all -f resize:50%
  pixcl apply cover.png scans/ -o scan.pdf
  pixcl apply - -o - -f grayscale < in.jpg > out.jpg
  ffmpeg -i in.mp4 -pix_fmt yuv420p -f yuv4mpegpipe - | pixcl apply - -o - -f sharpen | ffmpeg -i - out.mp4`,
		RunE: a.run,
	}
	flags, o := cmd.Flags(), &a.options
	flags.SortFlags = false
	flags.StringVarP(&a.output, "output", "o", "", "write to `OUT`: a file, a folder or a pattern such as 'out/{name}_web.jpg'")
	flags.BoolVar(&a.asJSON, "json", false, "print a line of JSON for each file")
	cmd.InitDefaultHelpFlag()

	a.chain.add(cmd)
	addDeviceFlag(cmd, &a.device)
	flags.BoolVar(&o.Verify, "verify", false, "also run the CPU, and fail if any byte differs")
	flags.BoolVar(&o.ShrinkOnLoad, "shrink-on-load", false, "decode a JPEG smaller if the chain shrinks it: faster, with slightly other pixels")

	addFlag(cmd, &a.format, "format", "FORMAT", "", "write this format, such as jpg, png or y4m, whatever the names say", parsePictureOrVideoFormat, append(writableFormats(), string(videoFormat))...)
	addFramesFlag(cmd, o)
	addOutputFlags(cmd, &o.Encode)
	flags.BoolVar(&o.Encode.Strip, "strip", false, "leave out EXIF, XMP, IPTC and comments, GPS included; the colour profile stays")
	addMetadataFlags(cmd, &o.Encode)
	a.matrix.add(cmd)
	addFlag(cmd, &o.Decode.GoCodecs, "codec", "auto|go", "auto", "go keeps the system's codec libraries out of it", either("auto", "go"), "auto", "go")
	addMaxPixelsFlag(cmd, &o.Decode.MaxPixels)
	flags.BoolVar(&a.inPlace, "in-place", false, "allow writing over the input; without -o, do just that")
	flags.BoolVar(&o.AllowLoss, "allow-loss", false, "with --in-place, replace even a file that would lose frames, bits or other data")

	a.collection.add(cmd)
	flags.BoolVar(&o.SkipExisting, "skip-existing", false, "pass over files whose output exists, to resume a batch")
	addFlag(cmd, &o.Jobs, "jobs", "N", "", "work on at most this many files at once (default: one more than the cores)", oneTo(1024))
	groupFlags(cmd, map[string]string{
		"output": "Flags", "filter": "Filters", "format": "Format and size", "strip": "Metadata and colour",
		"codec": "Reading and replacing", "recursive": "Batches",
	})
	return cmd
}

func (a *applyCommand) run(cmd *cobra.Command, inputs []string) error {
	ctx, o := cmd.Context(), a.options
	if err := a.checkUsage(cmd, inputs); err != nil {
		return err
	}
	decoding := o.Decode
	if a.inPlace { // a deep file keeps its depth
		decoding.Depth = 16
	}
	chain, err := a.chain.load(ctx, decoding)
	if err != nil {
		return err
	}
	work, err := a.plan(ctx, inputs, slices.Concat(a.chain.files(), filesOf(chain.Filters()), profileFiles(cmd)))
	if err != nil {
		return err
	}
	video, err := a.planVideo(ctx, &work, inputs, &o)
	if err != nil {
		return err
	}
	if err := checkEncoding(work.jobs, o.Encode); err != nil {
		return err
	}
	warnOfPassedOver(cmd, work.passedOver)

	var bar *progressBar
	if work.isBatch {
		bar = showProgress(cmd)
		defer bar.remove()
		// Dying when the reader of --json leaves would strand temporary files.
		ignoreBrokenPipes()
	}
	device, err := devices.Open(ctx, a.device, fallbackWarning(cmd))
	if err != nil {
		return err
	}
	defer device.Close() //nolint:errcheck // the pictures are written by then
	if work.isBatch {
		if err := tryKernels(ctx, chain.Filters(), device); err != nil {
			return err
		}
	}
	device.Expect(work.toDo(o.SkipExisting))

	log := newResultLog(cmd, work, bar, a.asJSON)
	wrote := warnOfIneffective(cmd, o.Encode)
	o.Pipeline, o.Device, o.Decode.Depth = chain, device, a.chain.depth
	if video != nil {
		log.add(video.run(cmd, o, device, work.to))
		return log.finish()
	}
	o.Report = func(r batch.Result) {
		wrote(r.Format) // which a pipe or a misnamed file leaves open until now
		log.add(r)
	}
	o.Encode.GoCodecs, o.Encode.Format = o.Decode.GoCodecs, a.format
	_, err = batch.Run(ctx, work.jobs, work.to, o)
	return errors.Join(err, log.finish())
}
