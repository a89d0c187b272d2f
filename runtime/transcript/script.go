package transcript

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/waymark/waymark/runtime/scratch"
)

// script is one script's file, and the goldens that are to be written into it.
type script struct {
	path    string
	saved   []byte // the file as it was read
	archive *txtar.Archive
	updates []txtar.File
}

func readScripts(p testscript.Params) ([]*script, error) {
	given := p.Files
	if p.Dir != "" {
		given = append([]string{p.Dir}, given...)
	}
	if len(given) == 0 {
		return nil, errors.New("no scripts are named: set Script.Dir or Script.Files")
	}
	var scripts []*script
	seen := map[string]bool{}
	for _, path := range given {
		files, err := scriptsAt(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if seen[filepath.Clean(file)] {
				continue
			}
			seen[filepath.Clean(file)] = true
			data, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
				return nil, fmt.Errorf("%s is UTF-16; save it as UTF-8", file)
			}
			scripts = append(scripts, &script{path: file, saved: data, archive: txtar.Parse(readText(data).plain())})
		}
	}
	return scripts, nil
}

func scriptsAt(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil // reading it gives the error
	}
	entries, err := os.ReadDir(path)
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && strings.EqualFold(filepath.Ext(entry.Name()), ".txtar") {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	if err == nil && files == nil {
		err = fmt.Errorf("%s holds no .txtar files", path)
	}
	return files, err
}

func (s *script) name() string {
	return strings.TrimSuffix(filepath.Base(s.path), filepath.Ext(s.path))
}

// plainFile returns a file that testscript can read: the script, or a plain copy of it under temp.
func (s *script) plainFile(temp string) (string, error) {
	text := readText(s.saved).plain()
	if bytes.Equal(text, s.saved) {
		return s.path, nil
	}
	dir, err := os.MkdirTemp(temp, "script")
	if err != nil {
		return "", err
	}
	file := filepath.Join(dir, filepath.Base(s.path))
	return file, os.WriteFile(file, text, 0o600)
}

func find(files []txtar.File, name string) int {
	return slices.IndexFunc(files, func(f txtar.File) bool { return f.Name == name })
}

// save writes the goldens that changed into the script, all or none, and returns their names.
func (s *script) save() (changed []string, err error) {
	if len(s.updates) == 0 {
		return nil, nil
	}
	saved, err := os.ReadFile(s.path) // afresh, to keep what was edited while it ran
	if err != nil {
		return nil, err
	}
	text := readText(saved)
	for _, update := range s.updates {
		if text.put(update) {
			changed = append(changed, update.Name)
		}
	}
	path, err := filepath.EvalSymlinks(s.path)
	if err == nil {
		files := map[string][]byte{}
		if changed != nil {
			files[filepath.Base(path)] = text.bytes()
		}
		err = scratch.Write(filepath.Dir(path), files) // with no file, it only sweeps
	}
	if err != nil {
		return nil, fmt.Errorf("cannot update %s: %w", s.path, err)
	}
	return changed, nil
}
