// Package specdir copies a spec folder, and proves that the copy stands alone.
package specdir

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/cmd/waymark/internal/outdir"
	"github.com/waymark/waymark/generators"
	"github.com/waymark/waymark/runtime/scratch"
	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

// maxBytes bounds the files of a copy, taken together.
const maxBytes = 128 << 20

// Read returns the files in and below dir, through symbolic links. It leaves
// out hidden files, and Go source, which would become part of the new module.
func Read(dir string) ([]generators.File, error) {
	r := reader{root: dir}
	err := r.read(".", nil)
	return r.files, err
}

type reader struct {
	root  string
	files []generators.File
	size  int64
}

func (r *reader) read(name string, parents []fs.FileInfo) error {
	file := filepath.Join(r.root, name)
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return err
	case info.Mode().IsRegular():
		if r.size += info.Size(); r.size > maxBytes {
			return fmt.Errorf("%s takes the copy past its limit of %d MiB; keep the spec in a folder of its own", file, maxBytes>>20)
		}
		data, err := os.ReadFile(file)
		r.files = append(r.files, generators.File{Name: name, Data: data})
		return err
	case !info.IsDir():
		return nil
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		return fmt.Errorf("%s links to a folder that holds it", file)
	}
	entries, err := os.ReadDir(file)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if leftOut(entry.Name()) {
			continue
		}
		if err := r.read(path.Join(name, entry.Name()), append(parents, info)); err != nil {
			return err
		}
	}
	return nil
}

func leftOut(name string) bool {
	return name[0] == '.' || strings.HasSuffix(name, ".go") || slices.Contains([]string{"go.mod", "go.sum", "go.work", "node_modules"}, name)
}

// Load returns the surface that files declare, away from any other folder.
func Load(files []generators.File) (*model.Surface, error) {
	dir, remove, err := scratch.Dir()
	if err != nil {
		return nil, err
	}
	defer remove()
	if err := outdir.Write(dir, files); err != nil {
		return nil, err
	}
	surface, diags, err := load.Dir(dir)
	if i := slices.IndexFunc(diags, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
		return nil, fmt.Errorf("the spec needs files outside its folder, which a copy would lack; move cue.mod and what it imports into the folder:\n%s",
			strings.ReplaceAll(diags[i].String(), dir+string(filepath.Separator), ""))
	}
	return surface, err
}
