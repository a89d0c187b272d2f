package icu

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// Compile parses a message in a language and types its paths. It returns the
// first syntax error, or else every error of type.
func Compile(source string, lang language.Tag, roots typepath.Roots) (model.Message, []Error) {
	nodes, err := parse(source)
	if err != nil {
		return model.Message{}, []Error{*err}
	}
	c := checker{lang: lang, roots: roots}
	return model.Message{Source: source, Parts: c.parts(nodes)}, c.errs
}

type checker struct {
	lang  language.Tag
	roots typepath.Roots
	errs  []Error
}

func (c *checker) failf(at int, format string, args ...any) {
	c.errs = append(c.errs, Error{Offset: at, Message: fmt.Sprintf(format, args...)})
}

func (c *checker) parts(nodes []node) []model.Part {
	var parts []model.Part
	for _, n := range nodes {
		part := model.Part{Kind: n.kind, Offset: n.offset}
		switch n.kind {
		case model.PartText:
			part.Text = n.text
		case model.PartCount:
		default:
			part.Path = c.path(n)
		}
		for _, b := range n.cases {
			c.key(n.kind, part.Path, b)
			part.Cases = append(part.Cases, model.Case{Key: b.key, Parts: c.parts(b.nodes)})
		}
		slices.SortStableFunc(part.Cases, func(a, b model.Case) int { return rank(a.Key) - rank(b.Key) })
		parts = append(parts, part)
	}
	return parts
}

func rank(key string) int {
	switch {
	case strings.HasPrefix(key, "="):
		return 0
	case key == "other":
		return 2
	}
	return 1
}

// path resolves an argument, and returns nil unless its format takes its type.
func (c *checker) path(n node) *model.Path {
	path, err := c.roots.Resolve(n.text)
	if err != nil {
		if !errors.Is(err, typepath.ErrUnknownType) {
			c.failf(n.at, "%v", err)
		}
		return nil
	}
	t := typepath.ValueType(path)
	kind := t.Base().Kind
	numeric := kind == model.Int || kind == model.Float
	var ok bool
	var want string
	switch n.kind {
	case model.PartNumber:
		ok, want = numeric, "number takes an int or a float"
	case model.PartDate:
		ok, want = kind == model.Time, "date takes a time"
	case model.PartPlural:
		ok, want = numeric || kind == model.List, "plural takes a number or a list"
	case model.PartOrdinal:
		ok, want = kind == model.Int, "selectordinal takes an int"
	case model.PartSelect:
		ok, want = kind == model.String || kind == model.Bool, "select takes a string or a bool"
	default:
		elem := t.Base().Elem
		ok, want = fit.Scalar(t) || kind == model.List && (fit.Unknown(elem) || fit.Scalar(elem)), "only a scalar or a list of scalars can be printed"
	}
	if !ok {
		c.failf(n.at, "%s is %s, but %s", n.text, fit.Describe(t), want)
		return nil
	}
	return path
}

// key checks that a case can ever be chosen.
func (c *checker) key(kind model.PartKind, path *model.Path, b branch) {
	if b.key == "other" {
		return
	}
	if kind != model.PartSelect {
		if known := categories(c.lang, kind); b.key[0] != '=' && !slices.Contains(known, b.key) {
			c.failf(b.at, "%s has no %s category %q; it has %s, and =n matches one number%s",
				c.lang, kind, b.key, strings.Join(known, ", "), diag.DidYouMean(b.key, known))
		}
		return
	}
	if path == nil {
		return
	}
	values := fit.Strings(path.Type.Enum())
	if path.Type.Base().Kind == model.Bool {
		values = []string{"true", "false"}
	}
	if values != nil && !slices.Contains(values, b.key) {
		c.failf(b.at, "%s is never %q: it is %s%s", path.Source, b.key, fit.Describe(path.Type), diag.DidYouMean(b.key, values))
	}
}

type ruleSet struct {
	lang language.Tag
	kind model.PartKind
}

var knownCategories sync.Map // ruleSet to []string

// categories lists the CLDR categories of a language. The plural package does
// not export them, so they are found by trying numbers: its rules look at no
// more than the last three digits, two decimals, and whole millions.
func categories(lang language.Tag, kind model.PartKind) []string {
	if known, ok := knownCategories.Load(ruleSet{lang, kind}); ok {
		return known.([]string)
	}
	rules := plural.Cardinal
	if kind == model.PartOrdinal {
		rules = plural.Ordinal
	}
	found := map[plural.Form]bool{plural.Other: true, rules.MatchPlural(lang, 1_000_000, 0, 0, 0, 0): true}
	for i := range 1001 {
		found[rules.MatchPlural(lang, i, 0, 0, 0, 0)] = true
		if kind == model.PartPlural {
			found[rules.MatchPlural(lang, i/10, 1, 1, i%10, i%10)] = true
		}
	}
	var known []string
	for _, c := range []struct {
		form plural.Form
		name string
	}{{plural.Zero, "zero"}, {plural.One, "one"}, {plural.Two, "two"}, {plural.Few, "few"}, {plural.Many, "many"}, {plural.Other, "other"}} {
		if found[c.form] {
			known = append(known, c.name)
		}
	}
	knownCategories.Store(ruleSet{lang, kind}, known)
	return known
}
