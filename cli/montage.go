package cli

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/batch"
	"github.com/pixcl/pixcl/imageio"
	"github.com/pixcl/pixcl/internal/base/placeholder"
	"github.com/pixcl/pixcl/montage"
)

type montageCommand struct {
	output    pictureOutput
	options   montage.Options
	caption   string
	recursive bool
	asJSON    bool
}

type sheetJSON struct {
	Output  string     `json:"output"`
	Width   int        `json:"width"`
	Height  int        `json:"height"`
	Tiles   []tileJSON `json:"tiles"`
	Notices []string   `json:"notices,omitempty"`
}

type tileJSON struct {
	Input  string `json:"input"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

func newMontageCommand() *cobra.Command {
	var m montageCommand
	cmd := &cobra.Command{
		Use:   "montage IN... -o FILE",
		Short: "Lay pictures out on a contact sheet, with captions",
		Example: `  pixcl montage holiday/ -o sheet.jpg
  pixcl montage *.jpg -o sheet.png --tile 400x300 --columns 4 --caption '{name} {width}x{height}'`,
		Args: cobra.MinimumNArgs(1),
		RunE: m.run,
	}
	flags, o := cmd.Flags(), &m.options
	flags.SortFlags = false
	flags.StringVarP(&m.output.path, "output", "o", "", "write to `FILE`, in the format that its name says")
	addQualityFlag(cmd, &m.output.encoding)
	addFlag(cmd, &o.Tile, "tile", "WxH", fmt.Sprint(montage.DefaultTile), "the pixels that each picture is shrunk into; one number is a square", parseTile)
	addFlag(cmd, &o.Columns, "columns", "N", "", "pictures in a row (default: a square grid)", between(1, 100_000))
	addFlag(cmd, &o.Gap, "gap", "N", "8", "pixels between the pictures", between(0, 10_000))
	addFlag(cmd, &o.Background, "background", "COLOUR", "white", "the sheet's colour", parseColour)
	flags.StringVar(&m.caption, "caption", "{file}", "the `TEXT` under each picture, with "+placeholderList+"; empty for none")
	flags.StringVar(&o.Font, "font", "", "write captions in the font in `FILE`")
	flags.BoolVarP(&m.recursive, "recursive", "r", false, "take in subfolders too")
	flags.BoolVar(&m.asJSON, "json", false, "print where each picture lies")
	addMaxPixelsFlag(cmd, &o.Decode.MaxPixels)
	return cmd
}

func parseTile(text string) (image.Point, error) {
	if _, err := strconv.Atoi(text); err == nil {
		text += "x" + text
	}
	size, err := parseSize(text)
	if err == nil && max(size.X, size.Y) < 10 { // in ImageMagick, a tile of 4x3 is the grid
		err = fmt.Errorf("it is a size in pixels, such as 400x300; for that many pictures in a row, write --columns %d", size.X)
	}
	return size, err
}

func (m *montageCommand) run(cmd *cobra.Command, paths []string) error {
	if slices.Contains(paths, standardStream) {
		return usagef("a sheet is made of files, not of standard input")
	}
	inputs, err := batch.Find(cmd.Context(), paths, m.recursive, "")
	if err != nil {
		return err
	}
	read := []string{m.options.Font}
	for _, in := range inputs {
		read = append(read, in.Path)
	}
	if err := errors.Join(m.output.check(read), m.setCaptions(inputs)); err != nil {
		return err
	}
	if len(inputs) == 0 {
		return errors.New("found no pictures")
	}
	sheet, err := montage.Make(cmd.Context(), inputs, m.options)
	if err != nil {
		return err
	}
	if err := m.output.write(cmd, sheet.Pixels); err != nil {
		return err
	}
	if !m.asJSON {
		for _, notice := range sheet.Notices {
			warn(cmd, "%s; --font names another", notice)
		}
		return nil
	}
	result := sheetJSON{Output: m.output.path, Width: sheet.Pixels.Rect.Dx(), Height: sheet.Pixels.Rect.Dy(), Notices: sheet.Notices}
	for i, place := range sheet.Places {
		result.Tiles = append(result.Tiles, tileJSON{inputs[i].Path, place.Min.X, place.Min.Y, place.Dx(), place.Dy()})
	}
	return printJSON(cmd, result)
}

var (
	placeholders    = []string{"{file}", "{name}", "{path}", "{number}", "{width}", "{height}", "{format}"}
	placeholderList = strings.Join(placeholders[:len(placeholders)-1], ", ") + " and " + placeholders[len(placeholders)-1]
)

func (m *montageCommand) setCaptions(inputs []batch.Input) error {
	_, unknown := placeholder.Find(m.caption, placeholders...)
	if i := slices.IndexFunc(unknown, placeholder.Found.IsWord); i >= 0 {
		return usagef("--caption knows %s, but not %s", placeholderList, unknown[i].Text)
	}
	if m.caption == "" {
		return nil
	}
	m.options.Caption = func(i int, header imageio.Header) string {
		file := filepath.Base(inputs[i].Path)
		return placeholder.Fill(m.caption, map[string]string{
			"{file}": file, "{name}": strings.TrimSuffix(file, filepath.Ext(file)), "{path}": inputs[i].Path,
			"{number}": strconv.Itoa(i + 1), "{format}": string(header.Format),
			"{width}": strconv.Itoa(header.Size.X), "{height}": strconv.Itoa(header.Size.Y),
		})
	}
	return nil
}
