// Package source opens an OpenAPI or Swagger document and follows its references.
//
// It walks the parsed YAML or JSON itself rather than use an OpenAPI library's
// model, so that a broken reference, or a ring of references, costs only the
// operations that use it.
package source

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxBytes bounds a document and the files that it refers to, taken together.
const maxBytes = 128 << 20

// Document is an API description.
type Document struct {
	Node
	Swagger bool // it is Swagger 2.0 rather than OpenAPI 3
}

// Open reads a document in JSON or YAML. References to URLs are followed only if remote is set.
func Open(ctx context.Context, path string, remote bool) (*Document, error) {
	set := &fileSet{files: map[string]*file{}, left: maxBytes}
	if remote {
		set.fetch = func(url string) (io.ReadCloser, error) { return fetch(ctx, url) }
	}
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	data, err := set.read(in)
	if err != nil {
		return nil, err
	}
	f := set.add(path, nil)
	if f.root, err = parse(data); err != nil {
		return nil, fmt.Errorf("%s is not an OpenAPI document in JSON or YAML: %w", path, err)
	}
	d := &Document{Node: Node{file: f, value: f.root}}
	switch openapi, swagger := d.Get("openapi").Str(), d.Get("swagger").Str(); {
	case strings.HasPrefix(openapi, "3"):
	case strings.HasPrefix(swagger, "2"):
		d.Swagger = true
	case openapi+swagger == "":
		return nil, fmt.Errorf(`%s is not an OpenAPI document: it has neither the key "openapi" nor "swagger"`, path)
	default:
		return nil, fmt.Errorf("%s has the version %.20q; OpenAPI 3 and Swagger 2.0 can be imported", path, openapi+swagger)
	}
	return d, nil
}

// read obeys and drops a byte order mark, and unifies line ends.
func (s *fileSet) read(in io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(encoding.Nop.NewDecoder())), s.left+1))
	if int64(len(data)) > s.left {
		return nil, fmt.Errorf("the document and the files that it refers to are over %d MiB", maxBytes>>20)
	}
	s.left -= int64(len(data))
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), err
}

func parse(data []byte) (*yaml.Node, error) {
	if json.Valid(data) {
		return parseJSON(data)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("it is empty")
	}
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, fmt.Errorf("%.200s", strings.Join(strings.Fields(err.Error()), " "))
	}
	if len(document.Content) == 0 {
		return nil, errors.New("it holds no value")
	}
	return document.Content[0], nil
}
