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
)

// script is one script's file, and the goldens that are to be written into it.
type script struct {
	path    string
	saved   []byte // the file as it was read
	archive *txtar.Archive
	updates []txtar.File
}

const byteOrderMark = "\uFEFF"

// plain returns a file's text without a byte order mark or CRLF.
func plain(data []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(data, []byte(byteOrderMark)), []byte("\r\n"), []byte("\n"))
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
			scripts = append(scripts, &script{path: file, saved: data, archive: txtar.Parse(plain(data))})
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
	text := plain(s.saved)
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
	archive := txtar.Parse(plain(saved))
	for _, update := range s.updates {
		switch i := find(archive.Files, update.Name); {
		case i < 0:
			archive.Files = append(archive.Files, update)
		case sameGolden(archive.Files[i].Data, update.Data):
			continue
		default:
			archive.Files[i] = update
		}
		changed = append(changed, update.Name)
	}
	if changed == nil {
		return nil, nil
	}
	data := txtar.Format(archive)
	if bytes.Contains(saved, []byte("\r\n")) {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	if bytes.HasPrefix(saved, []byte(byteOrderMark)) {
		data = append([]byte(byteOrderMark), data...)
	}
	if err := replaceFile(s.path, data); err != nil {
		return nil, fmt.Errorf("cannot update %s: %w", s.path, err)
	}
	return changed, nil
}

// sameGolden ignores the blank lines that people put between an archive's files.
func sameGolden(a, b []byte) bool { return bytes.Equal(bytes.TrimSpace(a), bytes.TrimSpace(b)) }

func replaceFile(path string, data []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".transcript-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Chmod(info.Mode()), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
