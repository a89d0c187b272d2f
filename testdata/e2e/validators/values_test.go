package validators

import (
	"encoding/json"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
)

// A sample is one value twice: as it is sent, perhaps in a lenient form, and
// in the plain form that CUE judges.
type sample struct{ sent, plain string }

func same(text string) sample { return sample{text, text} }

// The values that are tried whatever the model says, so that a constraint lost
// on the way into the model is noticed. No string here is JSON.
var (
	integers = strings.Fields("-9 -2 -1 0 0 1 1 2 2 3 4 5 6 7 9 10 12 24 128 256 9007199254740993 9223372036854775807 9223372036854775808 -9223372036854775809")
	floats   = strings.Fields("-2 -1.5 -0.25 0 0.1 0.3 0.35 0.5 0.5 1 1.5 2 2.5 3 4 4.5")
	texts    = strings.Fields(`"" "a" "a" "ab" "az" "a.z" "abz" "aaaz" "z" "zz" "open" "待办" "a待办" "<\"\n>" "2030-01-31" "2030-02-30" "2030-01-31T09:00:00Z"`)
	times    = strings.Fields(`"2030-01-31T09:00:00Z" "2030-01-31T09:00:00Z" "1999-12-31T23:59:59.5+08:00" "2001-02-03T04:05:06Z" "2030-02-30T09:00:00Z" "2030-01-31"`)
	strays   = strings.Fields(`null null 1 2.5 "x" true [] [1] {} {"a":1}`)
)

// A sampler makes values that fit a type, or nearly do.
type sampler struct{ *rand.Rand }

func (s sampler) rarely() bool { return s.IntN(16) == 0 }

func (s sampler) value(t *model.Type, depth int) sample {
	base := t.Base()
	switch {
	case base.Kind == model.Any, depth > 8, depth > 0 && s.rarely():
		return same(pick(s.Rand, strays...))
	case t.Nullable && s.IntN(4) == 0:
		return same("null")
	}
	var v sample
	switch base.Kind {
	case model.String:
		return same(s.scalar(base, texts))
	case model.Time:
		return same(pick(s.Rand, times...))
	case model.Bool:
		v = same(pick(s.Rand, "true", "false"))
	case model.Int:
		if v = same(s.scalar(base, integers)); s.rarely() {
			v.sent += ".0"
		}
	case model.Float:
		v = same(s.scalar(base, floats))
	case model.List:
		var items []sample
		for range s.size(depth) {
			items = append(items, s.value(base.Elem, depth+1))
		}
		v = join("[", items, "]")
	case model.Union:
		v = s.object(pick(s.Rand, base.Variants...).Type.Base(), depth)
	default:
		v = s.object(base, depth)
	}
	if depth > 0 && s.rarely() {
		v.sent = quoted(v.sent)
	}
	return v
}

func (s sampler) size(depth int) int { return s.IntN(max(1, 4-depth/2)) }

// scalar picks from the pool, or at an edge of the type's rules.
func (s sampler) scalar(t *model.Type, pool []string) string {
	var edges []string
	for _, r := range t.Rules {
		for _, value := range slices.Concat(r.Enum, r.Not) {
			edges = append(edges, string(value))
		}
		for _, b := range []*model.Bound{r.Min, r.Max} {
			if b == nil {
				continue
			}
			n, _ := new(big.Rat).SetString(string(b.Value))
			for _, step := range []int64{-1, 0, 1} {
				near := new(big.Rat).Add(n, big.NewRat(step, 1))
				places, _ := near.FloatPrec()
				edges = append(edges, near.FloatString(places))
			}
		}
	}
	if edges != nil && (s.IntN(2) == 0 || t.Enum() != nil && s.IntN(4) > 0) {
		pool = edges
	}
	return pick(s.Rand, pool...)
}

func (s sampler) object(t *model.Type, depth int) sample {
	var members []sample
	for _, f := range t.Fields {
		if f.Required() && s.rarely() || !f.Required() && s.IntN(3) <= depth/3 {
			continue
		}
		v := s.value(f.Type, depth+1)
		m := sample{quoted(f.Name) + ":" + v.sent, quoted(f.Name) + ":" + v.plain}
		if v.plain == "null" && !f.Required() && !f.Type.Nullable && f.Type.Base().Kind != model.Any {
			m.plain = ""
		}
		members = append(members, m)
	}
	var keys []string
	if t.Elem != nil {
		key := &model.Type{}
		if t.Key != nil {
			key = t.Key
		}
		for range s.size(depth) {
			keys = append(keys, s.scalar(key, []string{`"a"`, `"a"`, `"ab"`, `"a z"`, `"b"`}))
		}
	} else if s.rarely() {
		members = append(members, same(`"unknown":1`))
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		v := s.value(t.Elem, depth+1)
		members = append(members, sample{key + ":" + v.sent, key + ":" + v.plain})
	}
	s.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return join("{", members, "}")
}

func join(open string, parts []sample, end string) sample {
	var sent, plain []string
	for _, p := range parts {
		if sent = append(sent, p.sent); p.plain != "" {
			plain = append(plain, p.plain)
		}
	}
	return sample{open + strings.Join(sent, ",") + end, open + strings.Join(plain, ",") + end}
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}
