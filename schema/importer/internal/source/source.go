// Package source opens an OpenAPI or Swagger document and follows its references.
//
// It uses libopenapi's index rather than its model, which cannot be built once
// one reference is broken: here that costs only the operations that use it.
package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/pb33f/libopenapi/datamodel"
	"github.com/pb33f/libopenapi/index"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxBytes is the size of the largest document that is read.
const maxBytes = 128 << 20

// Document is an API description.
type Document struct {
	Node
	Swagger bool // it is Swagger 2.0 rather than OpenAPI 3

	path, absolute string
	remote         bool
}

// Open reads a document in JSON or YAML. References to URLs are followed only if remote is set.
func Open(ctx context.Context, path string, remote bool) (*Document, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	info, err := datamodel.ExtractSpecInfoWithConfig(data, &datamodel.DocumentConfiguration{BypassDocumentCheck: true, SkipJSONConversion: true})
	if err != nil || info.RootNode == nil || len(info.RootNode.Content) == 0 {
		cause := "it is empty"
		if err != nil {
			cause, _, _ = strings.Cut(err.Error(), "\n")
		}
		return nil, fmt.Errorf("%s is not an OpenAPI document in JSON or YAML: %s", path, cause)
	}
	d := &Document{path: path, remote: remote}
	d.Node = Node{doc: d, value: info.RootNode.Content[0], ctx: ctx}
	switch openapi, swagger := d.Get("openapi").Str(), d.Get("swagger").Str(); {
	case strings.HasPrefix(openapi, "3"):
	case strings.HasPrefix(swagger, "2"):
		d.Swagger = true
	case openapi+swagger == "":
		return nil, fmt.Errorf(`%s is not an OpenAPI document: it has neither the key "openapi" nor "swagger"`, path)
	default:
		return nil, fmt.Errorf("%s has the version %.20q; OpenAPI 3 and Swagger 2.0 can be imported", path, openapi+swagger)
	}
	if d.absolute, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	d.index, err = d.buildIndex(info)
	return d, err
}

func read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(encoding.Nop.NewDecoder())), maxBytes+1))
	if err == nil && len(data) > maxBytes {
		err = fmt.Errorf("%s is over %d MiB", path, maxBytes>>20)
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), err
}

func (d *Document) buildIndex(info *datamodel.SpecInfo) (*index.SpecIndex, error) {
	dir := filepath.Dir(d.absolute)
	config := index.CreateClosedAPIIndexConfig()
	config.SpecInfo, config.Logger = info, slog.New(slog.DiscardHandler)
	config.BasePath, config.SpecFilePath = dir, filepath.Base(d.absolute)
	config.AllowFileLookup, config.AllowRemoteLookup = true, d.remote
	config.AvoidCircularReferenceCheck, config.ExcludeExtensionRefs, config.SkipMetadataCollection = true, true, true
	files := index.NewRolodex(config)
	files.SetRootNode(info.RootNode)
	local, err := index.NewLocalFSWithConfig(&index.LocalFSConfig{BaseDirectory: dir, IndexConfig: config, Logger: config.Logger})
	if err != nil {
		return nil, err
	}
	files.AddLocalFS(dir, local)
	if d.remote {
		web, err := index.NewRemoteFSWithConfig(config)
		if err != nil {
			return nil, err
		}
		files.AddRemoteFS("default", web)
	}
	// It fails for a broken reference too, which is reported where that is followed.
	err = files.IndexTheRolodex(d.ctx)
	if files.GetRootIndex() == nil {
		return nil, errors.Join(fmt.Errorf("%s cannot be indexed", d.path), err)
	}
	return files.GetRootIndex(), nil
}

// fileOf names an indexed file by way of the document's path as the user gave it.
func (d *Document) fileOf(in *index.SpecIndex) string {
	if in == nil || in == d.index {
		return d.path
	}
	if rel, err := filepath.Rel(filepath.Dir(d.absolute), in.GetSpecAbsolutePath()); err == nil {
		return filepath.Join(filepath.Dir(d.path), rel)
	}
	return in.GetSpecAbsolutePath()
}
