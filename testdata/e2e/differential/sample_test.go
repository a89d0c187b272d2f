package differential

import (
	"encoding/json"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/model"
)

// A sampler makes up arguments from what an agent sees: their types and their descriptions. It never reads the document.
type sampler struct {
	optionalLevels int // how many levels of structs get their optional fields too
}

// maxDepth ends the lists and maps of a recursive type.
const maxDepth = 8

func (s sampler) arguments(spec *model.Spec) json.RawMessage {
	return s.value(spec.Args, "", 0)
}

func (s sampler) value(t *model.Type, doc string, depth int) json.RawMessage {
	if t.Kind == model.Ref && t.Def.Name == "FileUpload" || strings.Contains(doc, "A file is {") {
		return json.RawMessage(`{"name":"a.txt","text":"a"}`)
	}
	if t.Nullable && depth > maxDepth {
		return json.RawMessage("null")
	}
	var rules model.Rules
	if t = t.Base(); len(t.Rules) > 0 {
		rules = t.Rules[0]
	}
	if rules.Enum != nil {
		return json.RawMessage(rules.Enum[0])
	}
	switch t.Kind {
	case model.Struct:
		return s.object(t, depth)
	case model.Map:
		if t.Elem.Base().Kind == model.Any || depth >= s.optionalLevels {
			return json.RawMessage("{}")
		}
		return encode(map[string]json.RawMessage{"key": s.value(t.Elem, doc, depth+1)})
	case model.List:
		if depth > maxDepth {
			return json.RawMessage("[]")
		}
		return encode(slices.Repeat([]json.RawMessage{s.value(t.Elem, doc, depth+1)}, atLeast(rules.MinLen, 1)))
	case model.Int, model.Float:
		return number(rules)
	case model.Bool:
		return json.RawMessage("true")
	case model.Time:
		return encode("2030-01-02T03:04:05.000Z")
	case model.String, model.Any, model.Union, model.Ref:
	}
	return encode(text(rules, doc))
}

func (s sampler) object(t *model.Type, depth int) json.RawMessage {
	members, chosen := map[string]json.RawMessage{}, firstVariant(t)
	for _, f := range t.Fields {
		// An optional field of type _ does not say what it takes, so there is nothing to make a value from.
		known := f.Type.Base().Kind != model.Any || strings.Contains(description(f), "A file is {")
		required, optional := variantsOf(f)
		isInVariant := slices.Contains(optional, chosen) || required == nil && optional == nil
		switch name, value, isTag := strings.Cut(chosen, "="); {
		case isTag && name == f.Name:
			members[f.Name] = json.RawMessage(value)
		case f.Default != "": // generated code fills it in before the upstream handler runs
			members[f.Name] = json.RawMessage(f.Default)
		case f.Required(), slices.Contains(required, chosen), f.Role == "" && isInVariant && depth < s.optionalLevels && known && !strings.Contains(description(f), "Read-only: "):
			members[f.Name] = s.value(f.Type, description(f), depth+1)
		}
	}
	return encode(members)
}

// description returns a field's description on one line.
func description(f *model.Field) string { return strings.Join(strings.Fields(f.Doc), " ") }

var variantList = regexp.MustCompile(`(Required|Optional) in the variants: (.*?)\.(?: |$)`)

// variantsOf returns the variants of a union that require a field, and those that allow it, as its description lists them.
func variantsOf(f *model.Field) (required, optional []string) {
	for _, match := range variantList.FindAllStringSubmatch(description(f), -1) {
		if match[1] == "Required" {
			required = strings.Split(match[2], ", ")
		} else {
			optional = strings.Split(match[2], ", ")
		}
	}
	return required, optional
}

// firstVariant returns the first variant that the fields of a struct name, or "".
func firstVariant(t *model.Type) string {
	for _, f := range t.Fields {
		if all := slices.Concat(variantsOf(f)); len(all) > 0 {
			return all[0]
		}
	}
	return ""
}

func encode[T any](value T) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

func atLeast(length *int, least int) int {
	if length == nil {
		return least
	}
	return max(*length, least)
}

// number returns 1, or else a value at a bound or between the two.
func number(rules model.Rules) json.RawMessage {
	value := big.NewRat(1, 1)
	for i, bound := range []*model.Bound{rules.Min, rules.Max} {
		if bound == nil {
			continue
		}
		limit, _ := new(big.Rat).SetString(string(bound.Value))
		if inward := int64(1 - 2*i); value.Cmp(limit) != int(inward) {
			if value = limit; bound.Exclusive {
				value.Add(value, big.NewRat(inward, 1000))
			}
		}
	}
	digits, _ := value.FloatPrec()
	return json.RawMessage(value.FloatString(digits))
}

var (
	hint    = regexp.MustCompile(`Format: ([\w-]+)\.|Known values: ([^,]+?)(?:,|\.$)`)
	formats = map[string]string{
		"date": "2030-01-02", "uuid": "123e4567-e89b-42d3-a456-426614174000", "email": "a@example.com", "uri": "https://example.com/a", "byte": "YQ==",
	}
)

// text returns the first of some strings that meets the rules. The usual one needs escaping in every part of a request.
func text(rules model.Rules, doc string) string {
	candidates := []string{"a b&c=d+é", "a", "1", "a-1", "A", "1.0", "2030-01-02", "https://example.com/a", "refs/heads/a", "ssh-rsa a", "after:1", "a@example.com"}
	if match := hint.FindStringSubmatch(doc); match != nil && formats[match[1]]+match[2] != "" {
		candidates = slices.Insert(candidates, 0, formats[match[1]]+match[2])
	}
	for _, candidate := range candidates {
		runes := []rune(candidate)
		for len(runes) < atLeast(rules.MinLen, 0) {
			runes = append(runes, runes[len(runes)-1])
		}
		fits := rules.MaxLen == nil || len(runes) <= *rules.MaxLen
		if fits && !slices.ContainsFunc(rules.Patterns, func(p string) bool { return !regexp.MustCompile(p).MatchString(string(runes)) }) {
			return string(runes)
		}
	}
	return "no sample fits " + strconv.Quote(strings.Join(rules.Patterns, " "))
}
