package navigate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/paging"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

// sampleStruct returns a value with the required fields of a struct, from those given where they fit, or "".
func sampleStruct(t *model.Type, given map[string]model.JSON, depth int) model.JSON {
	var members []string
	for _, f := range t.Base().Fields {
		if !f.Required() {
			continue
		}
		value := given[f.Name]
		if value == "" || len(fit.Value(value, f.Type)) > 0 {
			value = sample(f.Name, f.Type, depth)
		}
		if value == "" {
			return ""
		}
		members = append(members, string(source.Quote(f.Name)+": "+value))
	}
	return model.JSON("{" + strings.Join(members, ", ") + "}")
}

// sample returns a value of a type, or "". A string is the argument's own name, which shows that it is to be replaced.
func sample(name string, t *model.Type, depth int) model.JSON {
	const maxDepth = 4
	if depth > maxDepth {
		return ""
	}
	least, _ := paging.Bounds(t)
	values := slices.Concat(t.Enum(), []model.JSON{
		source.Quote(name), "1", model.JSON(strconv.FormatFloat(least, 'f', -1, 64)), "false", `"2025-01-01T00:00:00Z"`, `"1"`, `"a"`,
		`"00000000-0000-0000-0000-000000000000"`,
	})
	switch t.Base().Kind {
	case model.List:
		values = []model.JSON{"[" + sample(name, t.Base().Elem, depth+1) + "]"}
	case model.Struct, model.Map:
		values = []model.JSON{sampleStruct(t, nil, depth+1)}
	}
	for _, value := range values {
		if value != "" && len(fit.Value(value, t)) == 0 {
			return value
		}
	}
	return ""
}
