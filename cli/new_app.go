package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/cli/internal/newapp"
	"github.com/pixcl/pixcl/internal/base/display"
)

type newAppCommand struct{ name, id, checkout string }

func newNewAppCommand() *cobra.Command {
	var n newAppCommand
	cmd := &cobra.Command{
		Use:   "new-app DIR",
		Short: "Start a photo app of your own, for desktop and Android",
		Example: `  pixcl new-app darkroom
  pixcl new-app darkroom --name "Jo's Darkroom" --id org.jo.darkroom --pixcl ~/src/pixcl`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return usagef("name one folder for the app")
			}
			return nil
		},
		RunE: n.run,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&n.name, "name", "", "the `NAME` that users see (default: the folder's)")
	cmd.Flags().StringVar(&n.id, "id", "", "the `ID` that sets it apart from other apps (default: com.example.NAME)")
	cmd.Flags().StringVar(&n.checkout, "pixcl", "", "build on the checkout of pixcl in `DIR` (default: the pixcl that is running)")
	must(cmd.MarkFlagDirname("pixcl"))
	return cmd
}

func (n *newAppCommand) run(cmd *cobra.Command, args []string) error {
	dir := args[0]
	if !cmd.Flags().Changed("name") {
		whole, err := filepath.Abs(dir)
		if err != nil {
			return err
		}
		n.name = filepath.Base(whole)
	}
	app, err := newapp.New(n.name, n.id)
	pixcl := newapp.Running()
	if err == nil && n.checkout != "" {
		pixcl, err = newapp.Checkout(n.checkout)
	}
	if err != nil {
		return usageError{err}
	}
	files, err := app.Files(cmd.Context(), pixcl)
	if err != nil {
		return err
	}
	if err := files.Write(dir); errors.Is(err, fs.ErrExist) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	if err := pixcl.Fetch(cmd.Context(), dir, cmd.ErrOrStderr()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), `%s (%s) is in %s, and builds on %v. In that folder:

  go run .                    starts it
  fyne package                packages it for this system
  fyne package -os android    makes an APK

To get fyne: go install fyne.io/tools/cmd/fyne@latest
`, app.Name, app.ID, display.Path(dir), pixcl)
	return err
}
