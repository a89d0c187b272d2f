package convert

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

var (
	numbers = []model.Kind{model.Int, model.Float}
	texts   = []model.Kind{model.String, model.Time}
	lists   = []model.Kind{model.List}
	objects = []model.Kind{model.Struct, model.Map}
)

// constraints lists the keywords of JSON Schema that limit a value, each with the kinds that it speaks of. Nil is every kind.
var constraints = map[string][]model.Kind{
	"enum": nil, "const": nil, "not": nil, "if": nil, "$dynamicRef": nil, "$recursiveRef": nil,
	"minimum": numbers, "maximum": numbers, "exclusiveMinimum": numbers, "exclusiveMaximum": numbers, "multipleOf": numbers,
	"minLength": texts, "maxLength": texts, "pattern": texts, "contentSchema": texts,
	"minItems": lists, "maxItems": lists, "uniqueItems": lists, "contains": lists, "prefixItems": lists, "additionalItems": lists, "unevaluatedItems": lists,
	"minProperties": objects, "maxProperties": objects, "propertyNames": objects, "patternProperties": objects, "unevaluatedProperties": objects,
	"dependencies": objects, "dependentRequired": objects, "dependentSchemas": objects,
}

// noteKeywords names the constraints of a schema that its type does not hold.
func (c *converter) noteKeywords(n source.Node, t *model.Type) {
	var r model.Rules
	if len(t.Rules) > 0 {
		r = t.Rules[0]
	}
	for keyword, value := range n.Members() {
		kinds, limits := constraints[keyword]
		switch {
		case !limits, limitsNothing(keyword, value), kinds != nil && t.Kind != model.Any && !slices.Contains(kinds, t.Kind), holds(keyword, r, n, t):
		case keyword == "enum" && len(value.Items()) > maxEnum:
			c.note(value, ruleTooLarge, "the enum has %d values, over the limit of %d, so any value of its kind is taken", len(value.Items()), maxEnum)
		case keyword == "pattern" && t.Kind == model.String:
			c.note(value, ruleUnchecked, "the pattern %.100q is not checked, since Go cannot compile it", value.Str())
		case keyword == "if":
			c.note(value, ruleUnchecked, `"if", with its "then" and "else", is not checked`)
		default:
			c.note(value, ruleUnchecked, "%q is not checked", keyword)
		}
	}
}

// limitsNothing reports whether a keyword has a value with which it says nothing of its own.
func limitsNothing(keyword string, value source.Node) bool {
	switch keyword {
	case "minLength", "minItems", "minProperties":
		return value.Str() == "0"
	case "uniqueItems":
		return !value.True()
	case "pattern":
		return value.Str() == ""
	case "exclusiveMinimum", "exclusiveMaximum": // as a flag, it is part of the bound beside it
		return value.Number() == nil
	}
	return false
}

// holds reports whether a type with the rules r says what a keyword of its schema does.
func holds(keyword string, r model.Rules, n source.Node, t *model.Type) bool {
	switch keyword {
	case "enum", "const":
		return r.Enum != nil || len(enumOf(n)) == 0 || t.Kind == model.Bool && len(enumOf(n)) > 1
	case "minimum", "exclusiveMinimum":
		return r.Enum != nil || r.Min != nil
	case "maximum", "exclusiveMaximum":
		return r.Enum != nil || r.Max != nil
	case "minLength", "minItems":
		return r.Enum != nil || r.MinLen != nil
	case "maxLength", "maxItems":
		return r.Enum != nil || r.MaxLen != nil
	case "pattern":
		return r.Enum != nil || r.Patterns != nil
	case "unevaluatedProperties":
		return n.Get(keyword).JSON() == "false" && t.Elem == nil
	}
	return false
}

// noteShape names what a schema says of a value's shape, where its type is wider.
func (c *converter) noteShape(n source.Node, t *model.Type) {
	others := n.Get("additionalProperties")
	switch types := typesOf(n); {
	case len(types) > 1:
		c.note(n.Get("type"), ruleWidened, "a value of the types %.100s is taken as any value", strings.Join(types, ", "))
	case len(types) == 1 && t.Kind == model.Any:
		c.note(n.Get("type"), ruleUnchecked, "the type %.100q is unknown, so any value is taken", types[0])
	case t.Kind == model.List && n.Get("items").Items() != nil:
		c.note(n.Get("items"), ruleUnchecked, "the types of the items by their place are not checked")
	case t.Kind == model.Struct && hasMembers(others):
		c.note(others, ruleUnchecked, `"additionalProperties" beside named fields is not checked: a further field takes any value`)
	case t.Kind == model.Map && others.JSON() == "false":
		c.note(others, ruleUnchecked, `"additionalProperties" is not checked, since the object names no field`)
	}
}

// noteBeside names the constraints that stand beside a reference, and so are not read.
func (c *converter) noteBeside(n source.Node) {
	for keyword, value := range n.Members() {
		if _, limits := constraints[keyword]; limits && !limitsNothing(keyword, value) || slices.Contains([]string{"allOf", "anyOf", "oneOf", "items"}, keyword) {
			c.note(value, ruleUnchecked, "%q beside a reference is not checked", keyword)
		}
	}
}

func hasMembers(n source.Node) bool {
	for range n.Members() {
		return true
	}
	return false
}
