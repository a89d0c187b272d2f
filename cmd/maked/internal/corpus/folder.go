package corpus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// maxNames bounds the walk of a folder that is mostly other things than documents.
const maxNames = 200_000

// isMarkdown has a key for each extension that is read.
var isMarkdown = map[string]bool{".txt": false, ".text": false, ".md": true, ".markdown": true}

// folder is read afresh on every call, so that a new file shows at once.
type folder struct {
	name  string
	files fs.FS
}

func newFolder(dir string) folder { return folder{name: dir, files: os.DirFS(dir)} }

func (f folder) Documents(ctx context.Context) ([]Document, error) {
	documents := []Document{}
	var names, others, size int
	visit := func(name string, entry fs.DirEntry) error {
		if names++; names > maxNames {
			return fmt.Errorf("the folder holds over %d names", maxNames)
		}
		if name != "." && strings.HasPrefix(entry.Name(), ".") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if entry.IsDir() {
			return ctx.Err()
		}
		markdown, known := isMarkdown[strings.ToLower(path.Ext(name))]
		if !known {
			others++
			return nil
		}
		data, err := readFile(f.files, name, maxDocumentBytes)
		if err != nil {
			return err
		}
		if size += len(data); size > maxCorpusBytes || len(documents) == maxDocuments {
			return fmt.Errorf("the folder holds over %d documents or %d MiB", maxDocuments, maxCorpusBytes>>20)
		}
		document, err := parseDocument(name, data, markdown)
		if err != nil {
			return err
		}
		documents = append(documents, document)
		return ctx.Err()
	}
	err := fs.WalkDir(f.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil {
			err = visit(name, entry)
		}
		if err == nil || errors.Is(err, fs.SkipDir) {
			return err
		}
		return fmt.Errorf("cannot read %s: %w", filepath.Join(f.name, name), cause(err))
	})
	if err != nil {
		return nil, err
	}
	if len(documents) == 0 && others > 0 {
		return nil, fmt.Errorf("cannot read %s: it holds files, but none is .txt, .text, .md or .markdown", f.name)
	}
	return documents, nil
}

// readFile refuses all but regular files, since opening a pipe would block.
func readFile(files fs.FS, name string, limit int) ([]byte, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readAll(f, limit)
}

func readAll(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err == nil && len(data) > limit {
		err = fmt.Errorf("it is over %d MiB", limit>>20)
	}
	return data, err
}

// cause drops the relative path from an error that is about to get the full one.
func cause(err error) error {
	if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
		return wrapped.Err
	}
	return err
}
