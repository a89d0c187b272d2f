package project

import (
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// call is a tool that the local caller can call with no arguments.
type call struct{ Tool string }

// firstCall picks a call for the README and the first transcript, an entry if it can.
func firstCall(s *model.Surface) *call {
	held := map[string]bool{"": true}
	for _, scope := range s.Scopes {
		if slices.Contains(s.DefaultScopes, scope.ID) {
			for _, id := range scope.Grants {
				held[id] = true
			}
		}
	}
	var first *call
	for _, spec := range s.Specs {
		if spec.Tool == nil || spec.Action != "" || spec.Given != "" || !held[spec.Scope] ||
			slices.ContainsFunc(spec.Args.Base().Fields, (*model.Field).Required) {
			continue
		}
		if spec.Entry {
			return &call{spec.Tool.Name}
		}
		if first == nil {
			first = &call{spec.Tool.Name}
		}
	}
	return first
}
