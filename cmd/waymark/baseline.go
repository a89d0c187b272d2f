package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// baselineFile is the baseline that a spec's folder may hold.
const baselineFile = "gaps.baseline"

// ownBaseline returns the path of the baseline in a spec's folder, or "" if it holds none.
func ownBaseline(specDir string) string {
	path := filepath.Join(specDir, baselineFile)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return path
}
