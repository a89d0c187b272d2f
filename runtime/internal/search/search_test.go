package search

import (
	"fmt"
	"slices"
	"testing"
)

func all(int) bool { return true }

func index(texts ...string) *Index {
	docs := make([]Document, len(texts))
	for i, text := range texts {
		docs[i] = Document{Title: text}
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
		if got := x.Search(query, all); !slices.Equal(got, want) {
			t.Errorf("%q found %v, want %v", query, got, want)
		}
	}
}

func TestRareWordsAndHeavyFieldsCountMore(t *testing.T) {
	if got := index("red crate", "red shelf", "old barge").Search("red old", all); !slices.Equal(got, []int{2, 0, 1}) {
		t.Errorf("by rarity: %v", got)
	}
	x := New([]Document{{Fields: []Field{{"crate", 0.2}, {"shelf", 1}}}, {Fields: []Field{{"crate", 1}, {"shelf", 0.2}}}})
	if got := x.Search("crate", all); !slices.Equal(got, []int{1, 0}) {
		t.Errorf("by weight: %v", got)
	}
}

func TestTasks(t *testing.T) {
	docs := []Document{
		{Title: "Get a warehouse", Effect: Reads, Deprecated: true},
		{Title: "Get a warehouse", Effect: Reads},
		{Title: "Delete a warehouse", Effect: Removes},
		{Title: "Create a warehouse", Effect: Writes},
		{Title: "Update a warehouse", Effect: Writes},
		{Title: "List warehouses", Effect: Reads},
		{Title: "List warehouses of the current user", Effect: Reads},
		{Title: "List organization warehouses", Effect: Reads},
		{Title: "Disable a warehouse", Effect: Writes},
		{Title: "Seal a warehouse", Effect: Writes},
		{Title: "Get a warehouse seal", Effect: Reads},
	}
	x := New(docs)
	for query, want := range map[string]int{
		"show a warehouse":            1,
		"erase a warehouse":           2,
		"how do I set up a warehouse": 3,
		"rename the warehouse":        4,
		"which warehouses are there":  5,
		"my warehouses":               6,
		"warehouses in the org":       7,
		"turn off a warehouse":        8,
		"seal a warehouse":            9,
		"is the warehouse sealed":     10,
		"erase a warheouse":           2,
		"give me the warehouses":      5,
		"enlarge the warehouse":       4,
		"Erase A Warheouse":           2,
		"wareh":                       1,
	} {
		if got := x.Search(query, all); len(got) == 0 || got[0] != want {
			t.Errorf("%q found %v, want %d (%s) first", query, got, want, docs[want].Title)
		}
	}
	if got := x.Search("barges", all); got != nil {
		t.Errorf("a word that no document has found %v", got)
	}
}

func TestNamesAreNotCorrected(t *testing.T) {
	x := index("List the pallets", "Weigh a crate")
	for query, want := range map[string][]int{
		"weigh it for pallot":         {0, 1},
		"weigh it for Pallot":         {1},
		`weigh "the pallot's" things`: {1},
		"weigh it for @pallot":        {1},
		"weigh it. Pallot too":        {0, 1},
	} {
		if got := slices.Sorted(slices.Values(x.Search(query, all))); !slices.Equal(got, want) {
			t.Errorf("%q found %v, want %v", query, got, want)
		}
	}
}

func TestInitialsAreLearntFromTitles(t *testing.T) {
	x := index("List pallets", "List purchase orders", "Get a purchase order", "Sign a purchase order", "Close a purchase order", "Sign a post office form")
	for query, want := range map[string]int{"sign the PO": 3, "list POs": 1, "close po": 4} {
		if got := x.Search(query, all); len(got) < 4 || got[0] != want {
			t.Errorf("%q found %v, want every purchase order and %d first", query, got, want)
		}
	}
}

// A document is found by its own title, and none is found twice.
func FuzzSearch(f *testing.F) {
	f.Add("close_issue", "给货箱换标签", "Closing 货箱")
	f.Add("", "\xff\u0301ß", "SS")
	f.Fuzz(func(t *testing.T, a, b, query string) {
		x := index(a, b)
		if got := x.Search(query, all); len(got) > 2 || len(got) == 2 && got[0] == got[1] {
			t.Errorf("found %v", got)
		}
		says := slices.ContainsFunc(tokenize(a), func(word string) bool { return !stopWords[word] && !preamble[word] && word != "me" })
		if says && !slices.Contains(x.Search(a, all), 0) {
			t.Errorf("%q does not find itself", a)
		}
	})
}

func BenchmarkTenThousand(b *testing.B) {
	docs := make([]Document, 10_000)
	for i := range docs {
		kind, shelf := fmt.Sprint("kind", i%700), []string{fmt.Sprint("shelf", i%31)}
		docs[i] = Document{
			Title: fmt.Sprintf("List the crates of kind%d on shelf%d for an organization", i%700, i%31),
			Fields: []Field{
				{fmt.Sprintf("list_crates_%d", i), 0.5},
				{"weight label owner destination shipped warehouse barge manifest", 0.5},
				{fmt.Sprintf("Lists the crates that stand on shelf%d, newest first. Callers who own rack%d also see those that were scrapped or sent back.", i%31, i), 0.3},
			},
			Effect: Reads,
			Ties:   Ties{About: kind, Many: true, Searches: i%7 == 0, Takes: shelf, Needs: shelf, Yields: []string{kind}},
		}
	}
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			New(docs)
		}
	})
	b.Run("search", func(b *testing.B) {
		x := New(docs)
		for b.Loop() {
			x.Search("show the crates on shelf7 in my org's warehuose in Oslo", all)
		}
	})
}
