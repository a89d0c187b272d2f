package outdir

import (
	"github.com/waymark/waymark/generators"
	"github.com/waymark/waymark/runtime/scratch"
)

// Apply carries out a plan, as [scratch.Write] does.
func Apply(dir string, changes []Change) error {
	files := map[string][]byte{}
	var stale []string
	for _, change := range changes {
		if change.State == Stale {
			stale = append(stale, change.Name)
		} else {
			files[change.Name] = change.Data
		}
	}
	return scratch.Write(dir, files, stale...)
}

// Write puts files, whose names may hold slashes, below dir: all of them or none.
func Write(dir string, files []generators.File) error {
	changes := make([]Change, len(files))
	for i, file := range files {
		changes[i].File = file
	}
	return Apply(dir, changes)
}
