package navigate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

const (
	rowsOffered   = 3  // by the first move that repeats over rows; any other is offered for one
	maxTopics     = 60 // that a move says it leads on to
	maxCandidates = 16 // reads of one noun that are tried, those with the largest trees first
)

// items holds the reads of one thing, by its noun and by that of its type.
type items map[string][]*call

func indexItems(calls []*call) items {
	index := items{}
	for _, c := range calls {
		if c.place.read == c && c.place.hole && c.subject.rows == "" && c.subject.typ != nil && c.Deprecated == nil {
			for _, name := range slices.Compact(slices.Clone(c.subject.nouns)) {
				index[name] = append(index[name], c)
			}
		}
	}
	delete(index, "")
	for name, reads := range index {
		slices.SortStableFunc(reads, func(a, b *call) int { return cmp.Compare(b.size, a.size) })
		index[name] = reads[:min(len(reads), maxCandidates)]
	}
	return index
}

// inferMoves adds a call's children in the tree to its links, and then reads while there is room.
func (c *call) inferMoves(index items) {
	var ways []way
	has := func(to *call) bool {
		return to == c || slices.ContainsFunc(ways, func(w way) bool { return w.to == to }) ||
			slices.ContainsFunc(c.Moves, func(m *model.Move) bool { return m.To == to.Spec })
	}
	offer := func(w way) {
		if w.to != nil && !has(w.to) && len(ways)+len(c.Moves) < maxMoves {
			ways = append(ways, w)
		}
	}
	for _, kid := range c.kids {
		if !has(kid) {
			ways = append(ways, c.wayTo(kid, false))
		}
	}
	own := c.ownRead(index)
	offer(own)
	if own.to == nil && !c.reads {
		offer(c.wayBack())
	}
	if c.reads && c.subject.rows == "" {
		for _, w := range c.references(index) {
			offer(w)
		}
	}
	// No write is to come first, even when a list is empty.
	if slices.ContainsFunc(ways, func(w way) bool { return !w.to.reads }) &&
		!slices.ContainsFunc(ways, func(w way) bool { return w.to.reads && (!w.fromRow || c.subject.rows == "") }) {
		offer(c.wayBack())
	}
	slices.SortStableFunc(ways, func(a, b way) int {
		return cmp.Or(first(a.to.reads, b.to.reads), first(a.to == own.to, b.to == own.to), cmp.Compare(a.open, b.open),
			first(c.owns(a.to), c.owns(b.to)), first(c.place.holds(a.to.place), c.place.holds(b.to.place)))
	})
	rows := rowsOffered
	for _, w := range ways {
		m := &model.Move{To: w.to.Spec, Args: w.args, When: model.Text{c.when(w)}}
		if w.fromRow && c.subject.rows != "" {
			m.Each, rows = &model.Each{Of: &model.Path{Source: c.subject.rows}, Max: rows}, 1
		}
		c.Moves = append(c.Moves, m)
	}
	slices.SortStableFunc(c.Moves, func(a, b *model.Move) int { return cmp.Compare(harm(a.To), harm(b.To)) })
}

func harm(s *model.Spec) int {
	switch {
	case s.Staged:
		return 2
	case s.Kind != model.Query:
		return 1
	}
	return 0
}

// ownRead returns the way to the read of each row of a list, or of what a write answers with.
func (c *call) ownRead(index items) way {
	if c.subject.typ == nil || c.Staged || c.reads && c.subject.rows == "" || !c.reads && !c.creates() {
		return way{}
	}
	var reads []*call
	for p := c.place.collection().children[anyHole]; p != nil && reads == nil; p = p.children[anyHole] {
		if p.read != nil {
			reads = append(reads, p.read)
		}
	}
	near := len(reads)
	for _, name := range c.subject.nouns {
		reads = append(reads, index[name]...)
	}
	var best way
	for i, read := range reads {
		if i >= near && !alike(c.subject.typ, read.subject.typ) {
			continue
		}
		w := c.wayTo(read, true)
		switch {
		case !w.fromRow || w.open > 0:
		case i < near:
			return w
		case best.to == nil || c.place.meet(read.place).depth > c.place.meet(best.to.place).depth:
			best = w
		}
	}
	return best
}

// alike reports whether a row may be the thing that a read answers with: they have one type, or the read has most of its fields.
func alike(row, whole *model.Type) bool {
	if row.Base() == whole.Base() {
		return true
	}
	names := map[string]bool{}
	for _, f := range whole.Base().Fields {
		names[f.Name] = true
	}
	shared := 0
	for _, f := range row.Base().Fields {
		if names[f.Name] {
			shared++
		}
	}
	return shared >= 2 && shared*5 >= len(row.Base().Fields)*4
}

// references returns ways to the things that fields such as pet_id name.
func (c *call) references(index items) []way {
	if c.subject.typ == nil {
		return nil
	}
	var ways []way
	for _, f := range c.subject.typ.Base().Fields {
		w := naming.LowerWords(f.Name)
		if len(w) > 1 && w[len(w)-1] == "id" {
			w = w[:len(w)-1]
		} else if !isStruct(f.Type) && !isKey(f.Type) || len(w) != 1 {
			continue
		}
		name := w[len(w)-1]
		for _, read := range index[name] {
			if read.place.holds(c.place) || c.subject.called(name) {
				break
			}
			if isStruct(f.Type) && !alike(f.Type, read.subject.typ) {
				continue
			}
			if found := c.wayTo(read, false); found.open == 0 && found.takes(read.holes, join(c.subject.path, f.Name)) {
				ways = append(ways, found)
				break
			}
		}
	}
	return ways
}

// takes reports whether the last of some arguments comes from a field, or from inside it.
func (w way) takes(args []string, path string) bool {
	return len(args) > 0 && slices.ContainsFunc(w.args, func(b *model.Binding) bool {
		return b.Name == args[len(args)-1] && strings.HasPrefix(b.Path.Source+".", path+".")
	})
}

// wayBack returns the way to the nearest read at or above a call that needs nothing more. What was deleted is passed over.
func (c *call) wayBack() way {
	var reads []*call
	for p := c.place; p != nil && !p.namespace; p = p.parent {
		if p.read != nil && (!c.Staged || p != c.place || p.read.subject.rows != "") {
			reads = append(reads, p.read)
		}
	}
	if c.parent != nil && c.parent.reads && (c.reads || c.parent.place.collection().holds(c.place)) && (!c.Staged || c.parent.subject.rows != "") {
		reads = append(reads, c.parent)
	}
	for _, read := range reads {
		if w := c.wayTo(read, false); read != c && len(w.args) >= len(read.holes)+read.required() {
			return w
		}
	}
	return way{}
}

// when words what a move is for.
func (c *call) when(w way) string {
	text := []rune(strings.TrimRight(w.to.Summary.Default(), ". "))
	when := string(text)
	if len(text) > 1 && unicode.IsLower(text[1]) {
		text[0] = unicode.ToLower(text[0])
	}
	switch {
	case !c.reads && w.to.reads && w.to.parent != c:
		when = "To check the outcome: " + string(text)
	case w.fromRow && c.subject.rows != "":
		when = "For this row: " + string(text)
	}
	if topics := w.to.topics; w.to.parent == c && len(topics) > 0 {
		var names []string
		for _, p := range topics[:min(len(topics), maxTopics)] {
			names = append(names, p.name)
		}
		slices.Sort(names)
		when += ". Also the way to " + strings.Join(slices.Compact(names), ", ")
		if len(topics) > maxTopics {
			when += " and more"
		}
	}
	return when + "."
}
