// Package corpus reads the documents that MAKED researches: from a folder, an
// RSS or Atom feed, an arXiv query or the bundled samples.
package corpus

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/runtime/config"
)

// Default is the corpus file that serves when MAKED_CORPUS is not set. It names
// the bundled samples, so it needs no network.
//
//go:embed default.json
var Default []byte

//go:embed samples
var samples embed.FS

const (
	format           = 1
	maxDocuments     = 10_000
	maxDocumentBytes = 4 << 20
	maxCorpusBytes   = 64 << 20
	maxFeedBytes     = 16 << 20
)

// A Document is one text of a corpus.
type Document struct {
	ID    string // unique in its corpus, and the same on every read
	Title string // never empty
	Text  string
	Link  string // an http or https address, or empty
}

// A Source is where documents come from. It is safe for concurrent use.
type Source interface {
	// Documents returns the whole corpus in a stable order, or an error that
	// names the place and the cause. It never returns a part.
	Documents(ctx context.Context) ([]Document, error)
}

type file struct {
	Format  *int        `json:"format"`
	Samples bool        `json:"samples"`
	Folder  *string     `json:"folder"`
	Feed    *string     `json:"feed"`
	Arxiv   *arxivQuery `json:"arxiv"`
}

// Parse reads a corpus file, whose relative paths start at baseDir. It reads a
// local folder or feed once, to refuse one that is unreadable, and sends no request.
func Parse(data []byte, baseDir string) (Source, error) {
	f, err := config.Decode[file](data)
	switch {
	case err != nil:
		return nil, err
	case f.Format == nil:
		return nil, fmt.Errorf(`format is missing; add "format": %d`, format)
	case *f.Format != format:
		return nil, fmt.Errorf("format is %d, and this version reads only format %d", *f.Format, format)
	}
	given := 0
	for _, set := range []bool{f.Samples, f.Folder != nil, f.Feed != nil, f.Arxiv != nil} {
		if set {
			given++
		}
	}
	switch {
	case given != 1:
		return nil, fmt.Errorf("it names %d sources; give exactly one of folder, feed, arxiv and samples", given)
	case f.Arxiv != nil:
		return newArxiv(*f.Arxiv)
	case f.Feed != nil:
		return newFeed(strings.TrimSpace(*f.Feed), baseDir)
	case f.Folder != nil:
		if strings.TrimSpace(*f.Folder) == "" {
			return nil, errors.New(`folder is empty; "." is the folder of this file`)
		}
		return readable(newFolder(resolve(*f.Folder, baseDir)))
	}
	files, err := fs.Sub(samples, "samples")
	if err != nil {
		return nil, err
	}
	return folder{name: "samples", files: files}, nil
}

func readable(source Source) (Source, error) {
	if _, err := source.Documents(context.Background()); err != nil {
		return nil, err
	}
	return source, nil
}

// resolve returns an absolute path where it can, so that an error says where it looked.
func resolve(path, baseDir string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(baseDir, path)
	}
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
