package load

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxSourceBytes bounds a surface's own files, taken together.
const maxSourceBytes = 64 << 20

// source is one of the user's files, as UTF-8 with LF line ends.
type source struct {
	path string
	text []byte
}

// readSources reads a folder's CUE files, in the order of their names.
func readSources(dir string) ([]source, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; give the folder that holds the surface", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var sources []source
	var total int64
	for _, entry := range entries {
		if !isSource(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, err
		case info.IsDir():
			continue
		case !info.Mode().IsRegular():
			return nil, fmt.Errorf("%s is not a regular file", path)
		}
		if total += info.Size(); total > maxSourceBytes {
			return nil, fmt.Errorf("%s takes the surface past its limit of %d MiB", path, maxSourceBytes>>20)
		}
		text, err := readText(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source{path, text})
	}
	return sources, nil
}

// isSource leaves out the files that CUE's own tools leave out of a package.
func isSource(name string) bool {
	stem, ok := strings.CutSuffix(strings.ToLower(name), ".cue")
	return ok && name[0] != '.' && name[0] != '_' && !strings.HasSuffix(stem, "_tool") && !strings.HasSuffix(stem, "_test")
}

// readText obeys and drops a byte order mark, and unifies line ends.
func readText(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(transform.NewReader(f, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}
