package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/cmd/waymark/internal/outdir"
	"github.com/waymark/waymark/generators"
	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/importer"
	"github.com/waymark/waymark/schema/model"
)

func selectionFlags(cmd *cobra.Command, s *importer.Selection) {
	cmd.Flags().StringArrayVar(&s.Include, "include", nil, "import only what matches a `PATTERN`: a tag, an id or 'METHOD /path/**' (repeatable)")
	cmd.Flags().StringArrayVar(&s.Exclude, "exclude", nil, "leave out what matches a `PATTERN`, even if it is included (repeatable)")
	cmd.Flags().BoolVar(&s.ReadOnly, "read-only", false, "import only the operations that read")
}

// selection lays the flags that were given over what the folder keeps. An empty pattern stands for none.
func (o importOptions) selection(cmd *cobra.Command, kept importer.Selection) importer.Selection {
	given := func(patterns []string) []string {
		return slices.DeleteFunc(slices.Clone(patterns), func(p string) bool { return strings.TrimSpace(p) == "" })
	}
	if cmd.Flags().Changed("include") {
		kept.Include = given(o.flagged.Include)
	}
	if cmd.Flags().Changed("exclude") {
		kept.Exclude = given(o.flagged.Exclude)
	}
	if cmd.Flags().Changed("read-only") {
		kept.ReadOnly = o.flagged.ReadOnly
	}
	return kept
}

// reportUnmatched returns an error for the patterns of flags that match nothing. It only warns
// of one that the folder keeps, since the API may have lost what it matched.
func (o importOptions) reportUnmatched(cmd *cobra.Command, unmatched []importer.Unmatched) (err error) {
	for _, u := range unmatched {
		problem := fmt.Sprintf("%s %q matches no operation%s", u.Key, u.Pattern, diag.Suggest(u.Nearest))
		if cmd.Flags().Changed(u.Key) {
			err = errors.Join(err, errors.New("--"+problem))
		} else {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: warning: %s\n", filepath.Join(o.out, importer.SelectionFile), problem)
		}
	}
	return err
}

// keepSelection plans to write the selection, unless that would replace a file that holds something else.
func (o importOptions) keepSelection(text []byte) (outdir.Change, error) {
	path := filepath.Join(o.out, importer.SelectionFile)
	if old, err := os.ReadFile(path); err == nil && !strings.Contains(string(old), "_selection") {
		return outdir.Change{}, fmt.Errorf("nothing was written: %s holds no _selection; give it another name, and the import will write one", path)
	}
	return outdir.Change{File: generators.File{Name: importer.SelectionFile, Data: text}, State: outdir.Outdated}, nil
}

// printSettings names each setting, and how to give it a value.
func (o importOptions) printSettings(w io.Writer, settings []model.Setting) {
	for _, s := range settings {
		state := fmt.Sprintf("is %q. To change it", s.Value)
		if s.Value == "" && s.Required {
			state = "is required and has no value. Before any call"
		} else if s.Value == "" {
			state = "has no value, so it is not sent. To send it"
		}
		variable := strings.ToUpper(strings.ReplaceAll(o.name+"_upstream_setting_"+s.ID, "-", "_"))
		fmt.Fprintf(w, "The setting %s, which calls share, %s, set %s, or write in %s:\n  surface: upstream: settings: %[1]q: value: \"...\"\n",
			s.ID, state, variable, importer.SurfaceFile)
	}
}
