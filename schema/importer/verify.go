package importer

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

// verify loads what an import wrote. If that fails, it adds to refused the operations that are the cause.
func (r *Result) verify(api *draft.API, refused map[diag.Pos]string) error {
	files := maps.Clone(r.Imported)
	files[SurfaceFile] = r.Surface
	surface, diags, err := load.Files(files)
	if r.Loaded = surface; surface != nil || err != nil {
		return err
	}
	before := len(refused)
	for _, d := range diags {
		if d.Severity != diag.Error {
			continue
		}
		err = fmt.Errorf("the imported CUE does not load, which is a fault in waymark: %s", d)
		id, typeName := declarationAt(files[d.Pos.File], d.Pos.Line)
		for _, op := range api.Operations {
			if refused[op.Pos] == "" && (op.ID == id || typeName != "" && uses(op, typeName)) {
				refused[op.Pos] = fmt.Sprintf("its CUE does not load: %.300s", d.Message)
			}
		}
	}
	if len(refused) > before {
		return nil
	}
	return err
}

var declaration = regexp.MustCompile(`^(?:specs: "?([\w-]+)"?|#([\pL\pN_]+)):`)

// declarationAt returns the spec or the type that a line of a written file is part of.
func declarationAt(file []byte, number int) (id, typeName string) {
	for line := range bytes.Lines(file) {
		if number--; number < 0 {
			break
		}
		if match := declaration.FindSubmatch(line); match != nil {
			id, typeName = string(match[1]), string(match[2])
		}
	}
	return id, typeName
}

// uses reports whether an operation takes or answers with a named type, at any depth.
func uses(op *draft.Operation, typeName string) bool {
	open := []*model.Type{op.Args, op.Result}
	if op.Page != nil {
		open = append(open, op.Page.Of, op.Page.Full)
	}
	seen := map[*model.Type]bool{nil: true}
	for len(open) > 0 {
		t := open[0]
		if open = open[1:]; seen[t] {
			continue
		}
		if seen[t] = true; t.Kind == model.Ref {
			if t.Def.Name == typeName {
				return true
			}
			open = append(open, t.Def.Type)
		}
		open = append(open, t.Elem)
		for _, f := range t.Fields {
			open = append(open, f.Type)
		}
	}
	return false
}
