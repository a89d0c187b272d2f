package search

import (
	"fmt"
	"slices"
	"testing"
)

// library has many variants of one call, which would fill a page, and after them the steps of a few tasks.
func library() []Document {
	var docs []Document
	for i := range 20 {
		docs = append(docs, Document{Title: fmt.Sprintf("List the loans of a book, variant%d", i), Ties: Ties{Takes: []string{"book"}, Needs: []string{"book"}}})
	}
	author := []string{"author"}
	docs = append(docs,
		Document{Title: "Look up names", Ties: Ties{About: "author", Many: true, Searches: true, Yields: author}},
		Document{Title: "Bibliography", Ties: Ties{About: "book", Many: true, Takes: author, Needs: author, Yields: []string{"book"}}},
		Document{Title: "Biography", Ties: Ties{About: "author", Takes: author, Needs: author}},
		Document{Title: "Opening hours"},
		Document{Title: "Rooms", Ties: Ties{About: "room", Many: true, Yields: []string{"room"}}},
	)
	for i := range docs {
		docs[i].Effect = Reads
	}
	return docs
}

func TestAPageHoldsAWholeWay(t *testing.T) {
	docs := library()
	x := New(docs)
	for query, want := range map[string][]string{
		"list the loans of the first book by Ursula Le Guin": {"Look up names", "Bibliography"},
		"list the loans of a book and the hours":             {"Opening hours"},
		"was Ursula Le Guin tall":                            {"Look up names", "Biography"},
		"bibliography":                                       {"Bibliography", "Look up names"},
	} {
		var page []string
		found := x.Search(query, all)
		for _, doc := range found[:min(len(found), 12)] {
			page = append(page, docs[doc].Title)
		}
		if slices.Contains(page, "Rooms") || slices.ContainsFunc(want, func(title string) bool { return !slices.Contains(page, title) }) {
			t.Errorf("%q gave %q, want %q and no rooms", query, page, want)
		}
		if len(slices.Compact(slices.Sorted(slices.Values(found)))) != len(found) {
			t.Errorf("%q found a document twice: %v", query, found)
		}
	}
}

func TestAWayKeepsEveryMatchAndAddsOnlyWhatIsWanted(t *testing.T) {
	x := New(library())
	found := x.Search("list the loans of the first book by Ursula Le Guin", func(doc int) bool { return doc < 20 })
	if slices.Sort(found); len(found) != 20 || found[19] != 19 {
		t.Errorf("found %v, want the first twenty", found)
	}
	if found := x.Search("barges", all); len(found) != 0 {
		t.Errorf("a word that no document has found %v", found)
	}
}
