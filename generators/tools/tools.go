// Package tools writes tools.json, whose elements the runtime serves verbatim
// in tools/list.
package tools

import (
	"github.com/waymark/waymark/generators"
	"github.com/waymark/waymark/schema/catalog"
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// Generate returns the tool list of s.
func Generate(s *model.Surface) (generators.File, error) {
	file := doc.Of("$comment", doc.String(generators.Marker)).With("tools", catalog.New(s).Tools)
	return generators.File{Name: generators.ToolsFile, Data: doc.Indent(file)}, nil
}
