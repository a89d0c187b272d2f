package convert

import (
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

// variant is one of the alternatives of a union.
type variant struct {
	schema source.Node
	typ    *model.Type
}

// withChoice returns a type that takes the values of shared which fit any of a union's variants.
func (k combiner) withChoice(shared *model.Type, schemas []source.Node, depth int) (*model.Type, error) {
	var choice *model.Type
	var variants []variant
	for _, schema := range schemas {
		k.parted[schema.Identity()] = true
		t, err := k.schema(schema, depth+1)
		if err != nil {
			return nil, err
		}
		choice, variants = k.bounded(either(choice, t)), append(variants, variant{schema, t})
	}
	if choice == nil {
		return shared, nil
	}
	if len(variants) > 1 && base(choice).Enum() == nil {
		k.note(k.at, ruleWidened, "one type takes all %d variants; the API checks that a value fits one", len(variants))
	}
	return withVariants(k.bounded(k.both(shared, choice, 0)), shared, variants), nil
}

// The sentences that tell which variants have a field.
const requiredIn, optionalIn = "Required in the variants: ", "Optional in the variants: "

// withVariants tells, in the description of each field of a union's type, which variants
// have it, since the type itself takes any mixture. The fields of shared are in every variant.
func withVariants(t, shared *model.Type, variants []variant) *model.Type {
	const maxDescribed = 30
	if len(variants) < 2 || len(variants) > maxDescribed || t.Kind != model.Struct {
		return t
	}
	names := variantNames(t, variants)
	return withFields(t, func(f *model.Field) {
		var required, optional []string
		for i, v := range variants {
			switch own := base(v.typ).Field(f.Name); {
			case own != nil && !own.Optional, slices.Contains(v.schema.Get("required").Strs(), f.Name):
				required = append(required, names[i])
			case own != nil, base(shared).Field(f.Name) != nil:
				optional = append(optional, names[i])
			}
		}
		f.Doc, _, _ = strings.Cut(f.Doc, requiredIn) // those of a union within this one
		f.Doc, _, _ = strings.Cut(f.Doc, optionalIn)
		if f.Optional && required != nil {
			f.Doc += " " + requiredIn + strings.Join(required, ", ") + "."
		}
		if f.Optional && optional != nil && len(optional) < len(variants) {
			f.Doc += " " + optionalIn + strings.Join(optional, ", ") + "."
		}
		f.Doc = strings.Join(strings.Fields(f.Doc), " ")
	})
}

// variantNames names each variant by a field that has another value in each, as in
// type="text". If there is no such field, it uses the name of the variant's type, or its number.
func variantNames(t *model.Type, variants []variant) []string {
	for _, f := range t.Fields {
		var names []string
		for _, v := range variants {
			if own := base(v.typ).Field(f.Name); own != nil && len(base(own.Type).Enum()) == 1 {
				if name := brief(f.Name+"="+string(base(own.Type).Enum()[0]), maxDoc); !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
		if len(names) == len(variants) {
			return names
		}
	}
	names := make([]string, len(variants))
	for i, v := range variants {
		if names[i] = strconv.Itoa(i + 1); v.typ.Kind == model.Ref {
			names[i] = v.typ.Def.Name
		}
	}
	return names
}

// knownValues returns the values that some variants of a union list, if another variant lists none. Its type then holds no enum.
func knownValues(union source.Node) []string {
	var values []string
	open := false
	variants, _ := variantsOf(union)
	for _, v := range variants {
		listed := enumOf(facetsOf(v).with("const", "enum"))
		open = open || len(listed) == 0
		for _, value := range listed {
			values = append(values, value.Str())
		}
	}
	if !open {
		return nil
	}
	return values
}

// withKnownValues adds to a description some values that its type does not list.
func withKnownValues(doc string, values []string) string {
	if values == nil {
		return doc
	}
	return strings.TrimSpace(doc + " Known values: " + brief(strings.Join(values, ", "), maxDoc) + ".")
}
