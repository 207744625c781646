package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pixcl/pixcl/filters"
)

// listedFilter is an element of pixcl filters --json.
type listedFilter struct {
	Name    string        `json:"name"`
	Group   string        `json:"group"`
	Doc     string        `json:"doc"`
	Params  []listedParam `json:"params"`
	Inexact bool          `json:"inexact,omitempty"`
	Shallow bool          `json:"shallow,omitempty"`
}

type listedParam struct {
	Name string       `json:"name"`
	Kind filters.Kind `json:"kind"`
	Doc  string       `json:"doc"`
	// Default is as -f takes it, except that numbers and toggles are JSON's own.
	Default any      `json:"default"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	Unit    string   `json:"unit,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

func newFiltersCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "filters [NAME]...",
		Short:   "List the filters, or describe some with their parameters",
		Example: "  pixcl filters\n  pixcl filters resize sharpen",
		ValidArgsFunction: func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return startingWith(typed, filterNames()), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, names []string) error {
			list, describe := filters.Catalogue(), describeCatalogue
			if len(names) > 0 {
				list, describe = nil, describeFilters
			}
			for _, name := range names {
				d, err := filters.Lookup(strings.ToLower(name))
				if err != nil {
					return usageError{err}
				}
				list = append(list, d)
			}
			if asJSON {
				return printJSON(cmd, listFilters(list))
			}
			_, err := io.WriteString(cmd.OutOrStdout(), describe(list))
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array of objects")
	return cmd
}

func listFilters(definitions []filters.Definition) (list []listedFilter) {
	for _, d := range definitions {
		f, defaults := listedFilter{Name: d.Name, Group: d.Group, Doc: d.Doc, Params: []listedParam{}, Inexact: d.Inexact}, d.New()
		f.Shallow = defaults.Shallow() != nil
		for _, p := range d.Params {
			param := listedParam{Name: p.Name, Kind: p.Kind, Doc: p.Doc, Default: defaults.Text(p.Name), Unit: p.Unit, Choices: p.Choices}
			if p.Kind == filters.Number || p.Kind == filters.Integer || p.Kind == filters.Toggle {
				param.Default = defaults.Value(p.Name)
			}
			if p.Min != p.Max {
				param.Min, param.Max = &p.Min, &p.Max
			}
			f.Params = append(f.Params, param)
		}
		list = append(list, f)
	}
	return list
}

func summary(d filters.Definition) string {
	if d.Inexact {
		return d.Doc + " (inexact)"
	}
	return d.Doc
}

func describeCatalogue(list []filters.Definition) string {
	var text strings.Builder
	width := 0
	for _, d := range list {
		width = max(width, len(d.Name))
	}
	var groups []string
	for _, d := range list {
		if !slices.Contains(groups, d.Group) {
			groups = append(groups, d.Group)
		}
	}
	for _, group := range groups {
		fmt.Fprintf(&text, "%s\n", group)
		for _, d := range list {
			if d.Group == group {
				fmt.Fprintf(&text, "  %-*s  %s\n", width, d.Name, summary(d))
			}
		}
	}
	return text.String() + "\n'pixcl filters NAME' shows a filter's parameters.\n"
}

func describeFilters(list []filters.Definition) string {
	var blocks []string
	for _, d := range list {
		var text strings.Builder
		fmt.Fprintf(&text, "%s: %s\n", d.Name, summary(d))
		cells := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for _, p := range d.Params {
			accepts := p.Accepts()
			if p.Unit != "" && p.Unit != filters.UnitPixels {
				accepts += " " + p.Unit
			}
			if initial := d.New().Text(p.Name); initial != "" {
				accepts += "; default " + initial
			}
			_, _ = fmt.Fprintf(cells, "  %s\t%s\n  \t(%s)\n", p.Name, p.Doc, accepts)
		}
		_ = cells.Flush()
		if d.New().Shallow() != nil {
			text.WriteString("With --depth 16 it runs at 8 bits.\n")
		}
		for _, shorthand := range d.Shorthands() {
			fmt.Fprintf(&text, "In short: -f %s:%s\n", d.Name, shorthand)
		}
		if d.Example != "" {
			example := d.Name + ":" + d.Example
			if strings.ContainsAny(example, `[]|; "`) { // for the shell
				example = "'" + example + "'"
			}
			fmt.Fprintf(&text, "For example: -f %s\n", example)
		}
		blocks = append(blocks, text.String())
	}
	return strings.Join(blocks, "\n")
}
