package search

import (
	"slices"
	"testing"
)

func index(texts ...string) *Index {
	docs := make([][]Field, len(texts))
	for i, text := range texts {
		docs[i] = []Field{{Text: text, Weight: 1}}
	}
	return New(docs)
}

func TestSearch(t *testing.T) {
	x := index("close_issue", "List the issues of a project, newest first", "给货箱换标签", "报废货箱", "copyAddress", "")
	for query, want := range map[string][]int{
		"closing":          {0},
		"ＣＬＯＳＥＤ":           {0},
		"issue":            {0, 1}, // the shorter first
		"project issues":   {1, 0},
		"copies addresses": {4},
		"标签":               {2},
		"报废一个货箱":           {3, 2},
		"of the":           nil,
		"":                 nil,
	} {
		if got := x.Search(query); !slices.Equal(got, want) {
			t.Errorf("%q found %v, want %v", query, got, want)
		}
	}
}

func TestRareWordsAndHeavyFieldsCountMore(t *testing.T) {
	if got := index("read crate", "read shelf", "scrap barge").Search("read scrap"); !slices.Equal(got, []int{2, 0, 1}) {
		t.Errorf("by rarity: %v", got)
	}
	x := New([][]Field{{{"crate", 0.2}, {"shelf", 1}}, {{"crate", 1}, {"shelf", 0.2}}})
	if got := x.Search("crate"); !slices.Equal(got, []int{1, 0}) {
		t.Errorf("by weight: %v", got)
	}
}

// A document is found exactly when it shares a term with the query, and only once.
func FuzzSearch(f *testing.F) {
	f.Add("close_issue", "给货箱换标签", "Closing 货箱")
	f.Add("", "\xff\u0301ß", "SS")
	f.Fuzz(func(t *testing.T, a, b, query string) {
		var want []int
		asked := terms(query)
		for i, text := range []string{a, b} {
			if slices.ContainsFunc(terms(text), func(term string) bool { return slices.Contains(asked, term) }) {
				want = append(want, i)
			}
		}
		if got := slices.Sorted(slices.Values(index(a, b).Search(query))); !slices.Equal(got, want) {
			t.Errorf("found %v, want %v", got, want)
		}
	})
}
