package entity

import (
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// IsOuter reports whether a take only says where another thing lies, as the order does in a call on one of its lines.
func IsOuter(spec *model.Spec, take *model.Place) bool { return !slices.Contains(subjects(spec), take) }
