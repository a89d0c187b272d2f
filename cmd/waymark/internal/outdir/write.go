package outdir

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/waymark/waymark/generators"
)

// Apply carries out a plan. It removes files only after all others are written.
func Apply(dir string, changes []Change) error {
	var files []generators.File
	for _, change := range changes {
		if change.State != Stale {
			files = append(files, change.File)
		}
	}
	if err := Write(dir, files); err != nil {
		return err
	}
	for _, change := range changes {
		if change.State == Stale {
			if err := os.Remove(filepath.Join(dir, change.Name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Write puts files, whose names may hold slashes, below dir. It writes each
// beside its destination and renames them only once all are written, so a full
// disk or a folder that refuses writes leaves everything as it was.
func Write(dir string, files []generators.File) (err error) {
	var batch batch
	defer func() {
		if err != nil {
			batch.discard()
		}
	}()
	temps := make([]string, len(files))
	for i, file := range files {
		path := filepath.Join(dir, file.Name)
		if temps[i], err = batch.stage(path, file.Data); err != nil {
			return fmt.Errorf("write %s: %w", path, err)
		}
	}
	for i, file := range files {
		if err := os.Rename(temps[i], filepath.Join(dir, file.Name)); err != nil {
			return err
		}
	}
	return nil
}

// batch remembers the folders and temporary files that one Write has made.
type batch struct{ made []string }

func (b *batch) stage(path string, data []byte) (string, error) {
	if err := b.mkdir(filepath.Dir(path)); err != nil {
		return "", err
	}
	// The go command ignores a file whose name starts with a dot.
	temp := filepath.Join(filepath.Dir(path), ".waymark-"+rand.Text())
	b.made = append(b.made, temp)
	if err := os.WriteFile(temp, data, 0o666); err != nil {
		return "", err
	}
	if old, err := os.Stat(path); err == nil {
		return temp, os.Chmod(temp, old.Mode().Perm())
	}
	return temp, nil
}

func (b *batch) mkdir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := b.mkdir(filepath.Dir(dir)); err != nil {
		return err
	}
	// Unlike Mkdir, this accepts a folder that another process has just made.
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	b.made = append(b.made, dir)
	return nil
}

func (b *batch) discard() {
	for _, path := range slices.Backward(b.made) {
		_ = os.Remove(path) // fails only for what was renamed, or holds what was
	}
}
