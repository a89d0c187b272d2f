// Package mention names a spec in Markdown, the same way in every document for agents.
package mention

import (
	"fmt"

	md "github.com/waymark/waymark/generators/internal/markdown"
	"github.com/waymark/waymark/schema/model"
)

// Spec says how to call a spec: its tool and what picks it there, or else its id.
func Spec(spec *model.Spec) string {
	switch {
	case spec.Tool == nil:
		return md.Code(spec.ID)
	case spec.Action != "":
		return md.Code(spec.Tool.Name) + " with " + md.Code(fmt.Sprintf("action: %q", spec.Action))
	case spec.Given != "":
		return md.Code(spec.Tool.Name) + " with " + md.Code(spec.Given)
	}
	return md.Code(spec.Tool.Name)
}
