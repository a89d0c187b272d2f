package cuetype

import (
	"encoding/json"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/model"
)

// timeLayout is what time.Time parses with.
const timeLayout = time.RFC3339Nano

// scalar returns a concrete scalar as JSON, spelt so that equal values are equal text.
func scalar(v cue.Value) model.JSON {
	if text, err := v.String(); err == nil {
		return quote(text)
	}
	data, _ := v.MarshalJSON()
	if v.Kind()&cue.NumberKind != 0 {
		if n, ok := new(big.Rat).SetString(string(data)); ok {
			return decimal(n)
		}
	}
	return model.JSON(data)
}

func quote(text string) model.JSON {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(text) // a string always encodes
	return model.JSON(strings.TrimSuffix(b.String(), "\n"))
}

// unquote returns the text of a JSON string; ok is false for any other value.
func unquote(value model.JSON) (text string, ok bool) {
	ok = strings.HasPrefix(string(value), `"`) && json.Unmarshal([]byte(value), &text) == nil
	return text, ok
}

// rational returns the value of a JSON number, and 0 for anything else.
func rational(value model.JSON) *big.Rat {
	if n, ok := new(big.Rat).SetString(string(value)); ok {
		return n
	}
	return new(big.Rat)
}

// decimal spells n exactly, with an exponent when the digits would be many.
func decimal(n *big.Rat) model.JSON {
	places, _ := n.FloatPrec()
	text := n.FloatString(places)
	if len(text) > 24 {
		digits := len(strings.Trim(strings.Replace(text, ".", "", 1), "-0"))
		text = new(big.Float).SetPrec(uint(4*len(text)+64)).SetRat(n).Text('e', digits-1)
	}
	return model.JSON(text)
}

func unconstrained(r model.Rules) bool {
	return r.Enum == nil && r.Not == nil && r.Min == nil && r.Max == nil && r.MultipleOf == "" &&
		r.MinLen == nil && r.MaxLen == nil && r.Patterns == nil && r.NotPatterns == nil && r.Layout == "" && !r.Unique
}

// mergeRules returns rules that hold when both a and b do. Neither has an Enum.
func mergeRules(a, b model.Rules) model.Rules {
	a.Not = union(a.Not, b.Not)
	a.Patterns = union(a.Patterns, b.Patterns)
	a.NotPatterns = union(a.NotPatterns, b.NotPatterns)
	a.Min, a.Max = tighter(a.Min, b.Min, 1), tighter(a.Max, b.Max, -1)
	a.MultipleOf = commonMultiple(a.MultipleOf, b.MultipleOf)
	if b.MinLen != nil && (a.MinLen == nil || *b.MinLen > *a.MinLen) {
		a.MinLen = b.MinLen
	}
	if b.MaxLen != nil && (a.MaxLen == nil || *b.MaxLen < *a.MaxLen) {
		a.MaxLen = b.MaxLen
	}
	if a.Layout == "" {
		a.Layout = b.Layout
	}
	a.Unique = a.Unique || b.Unique
	return a
}

func union[T comparable](a, b []T) []T {
	a = slices.Clip(a)
	for _, x := range b {
		if !slices.Contains(a, x) {
			a = append(a, x)
		}
	}
	return a
}

// tighter picks between two lower bounds (sign 1) or two upper bounds (sign -1).
func tighter(a, b *model.Bound, sign int) *model.Bound {
	if a == nil || b != nil && !inside(b, sign, rational(a.Value)) {
		return b
	}
	return a
}

// inside reports whether n is on the allowed side of a lower (1) or upper (-1) bound.
func inside(b *model.Bound, sign int, n *big.Rat) bool {
	if b == nil {
		return true
	}
	c := n.Cmp(rational(b.Value)) * sign
	return c > 0 || c == 0 && !b.Exclusive
}

func commonMultiple(a, b model.JSON) model.JSON {
	if a == "" || b == "" {
		return a + b
	}
	x := rational(a)
	ratio := new(big.Rat).Quo(x, rational(b))
	return decimal(x.Mul(x, new(big.Rat).SetInt(ratio.Denom())))
}

// meets reports whether a scalar satisfies rules meant for its kind.
func meets(r model.Rules, value model.JSON) bool {
	if r.Enum != nil {
		return slices.Contains(r.Enum, value)
	}
	if slices.Contains(r.Not, value) {
		return false
	}
	text, ok := unquote(value)
	if !ok {
		n := rational(value)
		return inside(r.Min, 1, n) && inside(r.Max, -1, n) && (r.MultipleOf == "" || n.Quo(n, rational(r.MultipleOf)).IsInt())
	}
	if r.Layout != "" {
		if _, err := time.Parse(r.Layout, text); err != nil {
			return false
		}
	}
	matches := func(pattern string) bool { ok, _ := regexp.MatchString(pattern, text); return ok }
	return fitsLength(r, utf8.RuneCountInString(text)) &&
		!slices.ContainsFunc(r.NotPatterns, matches) &&
		!slices.ContainsFunc(r.Patterns, func(p string) bool { return !matches(p) })
}

func fitsLength(r model.Rules, n int) bool {
	return (r.MinLen == nil || n >= *r.MinLen) && (r.MaxLen == nil || n <= *r.MaxLen)
}

// meetsAny reports whether a scalar satisfies a type's alternatives.
func meetsAny(alternatives []model.Rules, value model.JSON) bool {
	return len(alternatives) == 0 || slices.ContainsFunc(alternatives, func(r model.Rules) bool { return meets(r, value) })
}

// satisfiable reports whether the ranges in r hold any value.
func satisfiable(r model.Rules) bool {
	if r.Min != nil && r.Max != nil && (!inside(r.Min, 1, rational(r.Max.Value)) || !inside(r.Max, -1, rational(r.Min.Value))) {
		return false
	}
	return r.MinLen == nil || fitsLength(r, *r.MinLen)
}

// The ranges that Go's int64 and float64 hold.
var (
	intRange   = [2]*big.Rat{big.NewRat(math.MinInt64, 1), big.NewRat(math.MaxInt64, 1)}
	floatRange = [2]*big.Rat{new(big.Rat).SetFloat64(-math.MaxFloat64), new(big.Rat).SetFloat64(math.MaxFloat64)}
)

// representable reports whether a constant is a value of the kind.
func representable(kind model.Kind, value model.JSON) bool {
	switch kind {
	case model.Int:
		n := rational(value)
		return n.IsInt() && n.Num().IsInt64()
	case model.Float:
		f, _ := rational(value).Float64()
		return !math.IsInf(f, 0)
	}
	return true
}

// narrow restates numeric rules for an Int or a Float: an Int's bounds become
// whole and inclusive, and what the Go type already ensures is left out. It
// reports whether any value is left.
func narrow(kind model.Kind, r model.Rules) (model.Rules, bool) {
	limits := floatRange
	if kind == model.Int {
		limits = intRange
		r.Min, r.Max = whole(r.Min, 1), whole(r.Max, -1)
		if r.MultipleOf != "" {
			if r.MultipleOf = model.JSON(rational(r.MultipleOf).Num().String()); r.MultipleOf == "1" {
				r.MultipleOf = ""
			}
		}
	}
	if !inside(r.Min, 1, limits[1]) || !inside(r.Max, -1, limits[0]) {
		return r, false
	}
	if r.Min != nil && reaches(kind, r.Min, 1, limits[0]) {
		r.Min = nil
	}
	if r.Max != nil && reaches(kind, r.Max, -1, limits[1]) {
		r.Max = nil
	}
	if r.MultipleOf != "" && !representable(kind, r.MultipleOf) {
		return model.Rules{Enum: []model.JSON{"0"}}, meets(r, "0")
	}
	if r.Not = slices.DeleteFunc(slices.Clone(r.Not), func(n model.JSON) bool { return !representable(kind, n) }); len(r.Not) == 0 {
		r.Not = nil
	}
	return r, satisfiable(r)
}

// reaches reports whether a bound lets in the Go type's own limit.
func reaches(kind model.Kind, b *model.Bound, sign int, limit *big.Rat) bool {
	f, _ := rational(b.Value).Float64()
	return inside(b, sign, limit) || kind == model.Float && f == -float64(sign)*math.MaxFloat64
}

// whole returns the inclusive integer bound that allows the same integers as b.
func whole(b *model.Bound, sign int) *model.Bound {
	if b == nil {
		return nil
	}
	n := rational(b.Value)
	i := new(big.Int).Quo(n.Num(), n.Denom())
	if !inside(b, sign, new(big.Rat).SetInt(i)) {
		i.Add(i, big.NewInt(int64(sign)))
	}
	return &model.Bound{Value: model.JSON(i.String())}
}
