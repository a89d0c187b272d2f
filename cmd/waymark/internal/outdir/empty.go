package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/waymark/waymark/generators"
	"github.com/waymark/waymark/runtime/scratch"
)

// CheckEmpty fails unless dir is new, holds nothing but .git, or was being
// filled by a run that has not finished. It reports whether the last is so.
func CheckEmpty(dir string) (unfinished bool, err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return false, fmt.Errorf("%s is a file, not a folder", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return scratch.IsTemp(entry.Name()) }) {
		return true, nil
	}
	for _, entry := range entries {
		if entry.Name() != ".git" {
			return false, notEmpty(dir, entry.Name())
		}
	}
	return false, nil
}

// Reclaim readies a folder that a killed run was filling. It fails if the folder
// holds any file but temporary ones and exact copies of those that are to be written.
func Reclaim(dir string, files []generators.File) error {
	var folders []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case name == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
			folders = append(folders, filepath.Join(dir, name))
			return nil
		case name == ".git" || scratch.IsTemp(entry.Name()):
			return nil
		}
		if i := slices.IndexFunc(files, func(f generators.File) bool { return f.Name == name }); i >= 0 && entry.Type().IsRegular() {
			if have, err := os.ReadFile(filepath.Join(dir, name)); err == nil && bytes.Equal(have, files[i].Data) {
				return nil
			}
		}
		return notEmpty(dir, name)
	})
	if err != nil {
		return err
	}
	for _, folder := range folders {
		if !scratch.Sweep(folder) {
			return fmt.Errorf("another run is writing into %s; choose a new folder", dir)
		}
	}
	return nil
}

func notEmpty(dir, name string) error {
	return fmt.Errorf("%s is not empty: it holds %s; choose a new folder", dir, name)
}
