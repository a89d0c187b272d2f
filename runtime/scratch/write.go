package scratch

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Write puts files, given by paths relative to dir, in their places, and then
// removes the stale ones. It writes each beside its destination and renames
// them only once all are written, so a full disk, a folder that refuses writes or
// a signal leaves everything as it was. A signal during the renaming waits for its end.
//
// It sweeps dir and each folder that it writes to. The files directly in dir are written
// first and renamed last, so a temporary file there shows that a write is unfinished.
func Write(dir string, files map[string][]byte, stale ...string) (err error) {
	signals := holdSignals()
	defer signals.release()
	b := batch{occupied: map[string]func(){}}
	defer func() { b.end(err != nil) }()
	Sweep(dir)
	names := slices.SortedFunc(maps.Keys(files), shallowFirst)
	temps := make([]string, len(names))
	for i, name := range names {
		path := filepath.Join(dir, name)
		if temps[i], err = b.stage(path, files[name]); err != nil {
			return fmt.Errorf("write %s: %w", path, err)
		}
		if signals.arrived.Err() != nil {
			return errors.New("interrupted; nothing was written")
		}
	}
	for i, name := range slices.Backward(names) {
		if err := os.Rename(temps[i], filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	for _, name := range stale {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func shallowFirst(a, b string) int {
	depth := func(name string) int { return strings.Count(filepath.ToSlash(name), "/") }
	return cmp.Or(cmp.Compare(depth(a), depth(b)), cmp.Compare(a, b))
}

// batch remembers the folders and temporary files that one Write has made.
type batch struct {
	made     []string
	occupied map[string]func() // how to leave each folder that is written to
}

func (b *batch) stage(path string, data []byte) (string, error) {
	dir := filepath.Dir(path)
	if b.occupied[dir] == nil {
		if err := b.mkdir(dir); err != nil {
			return "", err
		}
		Sweep(dir)
		b.occupied[dir] = occupy(dir)
	}
	temp := filepath.Join(dir, tempName())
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

func (b *batch) end(failed bool) {
	if failed {
		for _, path := range slices.Backward(b.made) {
			_ = os.Remove(path) // fails only for what was renamed, or holds what was
		}
	}
	for _, leave := range b.occupied {
		leave()
	}
}
