// Package importer turns an OpenAPI or Swagger document into the CUE of a
// surface whose specs call that API, with the ways between them inferred.
package importer

import (
	"context"
	"fmt"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/importer/internal/convert"
	"github.com/waymark/waymark/schema/importer/internal/navigate"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/importer/internal/write"
)

// Suffix ends the name of every file that an import replaces.
const Suffix = write.Suffix

// maxTools is the most operations that each get a tool of their own.
const maxTools = 40

// Options say what to import.
type Options struct {
	File       string
	Name       string // of the surface
	Marker     string // starts each imported file, as a comment
	RemoteRefs bool
	Progress   func(done, total int) // told of each operation that is read
}

// Result is an imported document.
type Result struct {
	Imported   map[string][]byte // by file name
	Surface    []byte            // for a folder that has no surface yet
	Operations int               // how many were imported
	Generic    bool
	Skipped    diag.List // one for each of the others
}

// Import reads a document. It fails only if that is no OpenAPI document or has nothing to import.
func Import(ctx context.Context, o Options) (*Result, error) {
	doc, err := source.Open(ctx, o.File, o.RemoteRefs)
	if err != nil {
		return nil, err
	}
	api := convert.Document(doc, o.Name, o.Progress)
	r := &Result{Operations: len(api.Operations), Generic: len(api.Operations) > maxTools, Skipped: api.Skipped.Sorted()}
	if r.Operations == 0 {
		return r, fmt.Errorf("%s has no operation that can be imported", o.File)
	}
	navigate.Infer(api, r.Generic)
	pkg := write.Package(o.Name)
	if r.Imported, err = write.Imported(api, o.Marker, pkg); err != nil {
		return nil, err
	}
	r.Surface, err = write.Surface(api, pkg, r.Generic)
	return r, err
}
