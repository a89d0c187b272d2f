// Package navigate infers how an agent moves through an imported API.
package navigate

import "github.com/waymark/waymark/schema/importer/internal/draft"

// Infer adds to a draft what its document does not state.
func Infer(api *draft.API, _ bool) {
	for _, op := range api.Operations {
		if op.Destructive {
			op.Staged, op.Inferred["staged"] = true, true
			op.Reserve("confirm")
		}
	}
}
