package navigate

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// singular undoes the regular English plurals.
func singular(word string) string {
	for _, rule := range [][2]string{{"ies", "y"}, {"sses", "ss"}, {"tuses", "tus"}, {"ches", "ch"}, {"shes", "sh"}, {"xes", "x"}, {"ss", "ss"}, {"us", "us"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok && stem != "" {
			return stem + rule[1]
		}
	}
	return word
}

// noun returns what a name is of: pet for store_pets and for NewPet.
func noun(name string) string {
	all := naming.LowerWords(name)
	if len(all) == 0 {
		return ""
	}
	return singular(all[len(all)-1])
}

// typeNoun is the noun of a named type, less words that only say how much of it there is.
func typeNoun(t *model.Type) string {
	if t == nil || t.Kind != model.Ref {
		return ""
	}
	return noun(strings.Join(slices.DeleteFunc(naming.LowerWords(t.Def.Name), func(w string) bool {
		return slices.Contains([]string{"simple", "summary", "item", "result", "search", "response", "detail", "details", "dto", "model"}, w)
	}), " "))
}

// akin reports whether two nouns are one, or one is short for the other, as repo is for repository.
func akin(a, b string) bool {
	const shortest = 3
	if len(a) > len(b) {
		a, b = b, a
	}
	return a != "" && a == b || len(a) >= shortest && len(b) > len(a)+shortest && strings.HasPrefix(b, a)
}

// field returns the field of a struct that has the first of some plain names and passes a test.
func field(t *model.Type, ok func(*model.Type) bool, names ...string) *model.Field {
	var best *model.Field
	for _, f := range t.Base().Fields {
		if i := slices.Index(names, naming.Plain(f.Name)); i >= 0 && ok(f.Type) {
			best, names = f, names[:i]
		}
	}
	return best
}

func is(kinds ...model.Kind) func(*model.Type) bool {
	return func(t *model.Type) bool { return t != nil && slices.Contains(kinds, t.Base().Kind) }
}

var (
	isStruct = is(model.Struct)
	isList   = is(model.List)
	isKey    = is(model.String, model.Int, model.Float)
)
