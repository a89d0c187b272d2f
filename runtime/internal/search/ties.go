package search

import "slices"

// Ties says how a document's call joins others. It names entities: the kinds of
// thing, such as orders, whose ids one call yields and another takes.
type Ties struct {
	About    string // what its answer is about, or ""
	Many     bool   // the answer lists such things
	Searches bool   // it finds them by words

	Takes  []string
	Needs  []string // those of Takes that an earlier answer must supply
	Yields []string

	Sources []int // the documents that its row names as the sources of what it needs
}

// ties is [Ties] with the entities looked up, each of them once.
type ties struct {
	about                *entity
	many                 bool
	takes, needs, yields []*entity
	sources              []int
}

type entity struct {
	number     int      // counts the index's entities from 0
	name       []string // as stems
	searchable bool     // a call finds such things by words
	readers    []int    // the documents that take it and only read
	suppliers  []int    // the documents that are about it and only read, without taking it
}

// tie looks up the ties of a document, and records it with its entities.
func (x *Index) tie(doc int, d Document, known stems) ties {
	lookUp := func(names ...string) (all []*entity) {
		for _, name := range names {
			if x.entities[name] == nil {
				x.entities[name] = &entity{number: len(x.entities), name: known.terms(name)}
			}
			if !slices.Contains(all, x.entities[name]) {
				all = append(all, x.entities[name])
			}
		}
		return all
	}
	t := ties{many: d.Ties.Many, sources: d.Ties.Sources, takes: lookUp(d.Ties.Takes...), needs: lookUp(d.Ties.Needs...), yields: lookUp(d.Ties.Yields...)}
	if d.Ties.About != "" {
		t.about = lookUp(d.Ties.About)[0]
	}
	if d.Effect != Reads || d.Deprecated {
		return t
	}
	for _, e := range t.takes {
		e.readers = append(e.readers, doc)
	}
	if t.supplies() {
		t.about.suppliers, t.about.searchable = append(t.about.suppliers, doc), t.about.searchable || d.Ties.Searches
	}
	return t
}

// supplies reports whether the call is about things that its caller need not have already.
func (t ties) supplies() bool { return t.about != nil && !slices.Contains(t.takes, t.about) }
