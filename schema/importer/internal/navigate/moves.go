package navigate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// rowsOffered is how many of a list's first rows get a move to their own read.
const rowsOffered = 2

var readVerbs = strings.Fields("get describe info show fetch retrieve read")

// inferMoves gives a list a move to the read of its first rows, and a write one to the read that checks it.
func (a *api) inferMoves(c *call) {
	var m *model.Move
	if c.Kind == model.Query {
		m = a.readOf(c, true)
	} else {
		m = a.check(c)
	}
	if m != nil && !slices.ContainsFunc(c.Moves, func(stated *model.Move) bool { return stated.To == m.To }) {
		c.Moves = append(c.Moves, m)
	}
}

// check returns a move to the read that shows whether a write took effect, or nil. That is the read
// of what the write made, or else the nearest read along its path: for a deletion, the list that held the thing.
func (a *api) check(c *call) *model.Move {
	segments := c.Segments()
	if len(segments) == 0 {
		return a.along(c, segments)
	}
	endsWithKey := draft.PathParameter.MatchString(segments[len(segments)-1])
	if c.Upstream.Method == "POST" && !c.Destructive && !endsWithKey {
		if m := a.readOf(c, false); m != nil && isNew(m) {
			return m
		}
	}
	outer := a.along(c, segments[:len(segments)-1])
	if c.Upstream.Method == "DELETE" && endsWithKey {
		return cmp.Or(outer, a.readOf(c, false))
	}
	return cmp.Or(a.along(c, segments), a.readOf(c, false), outer)
}

// isNew reports whether a move takes a key from the result, and so reads what its call made.
func isNew(m *model.Move) bool {
	return slices.ContainsFunc(m.Args, func(b *model.Binding) bool { return strings.HasPrefix(b.Path.Source, string(model.RootResult)) })
}

// along returns a move to the GET at the start of a call's own path, or nil if there is none or it needs more than that path gives.
func (a *api) along(c *call, segments []string) *model.Move {
	if to := a.readsAt[shapeOf(segments)]; to != nil && to != c {
		if m := samePath(c, to); len(m.Needs) == 0 {
			return m
		}
	}
	return nil
}

// samePath returns a move that fills the path of one call from that of another, which begins with it.
func samePath(from, to *call) *model.Move {
	m := &model.Move{To: to.Spec, When: when(to.Summary.Default())}
	given := from.pathArguments()
	for i, f := range to.pathArguments() {
		if i < len(given) && f != nil && given[i] != nil && (fit.Type(given[i].Type, f.Type) == nil || sameKey(from, given[i], to, f)) {
			m.Args = append(m.Args, &model.Binding{Name: f.Name, Path: &model.Path{Source: typepath.Join("args", given[i].Name)}})
		}
	}
	m.Needs = unfilled(m)
	return m
}

// pathArguments returns the argument of each parameter of a call's path, in order.
func (c *call) pathArguments() []*model.Field {
	var fields []*model.Field
	for _, match := range draft.PathParameter.FindAllStringSubmatch(c.Upstream.Path, -1) {
		fields = append(fields, sentAs(c.Operation, "path."+match[1]))
	}
	return fields
}

func sameKey(from *call, given *model.Field, to *call, wanted *model.Field) bool {
	a, b := takeOf(from.Operation, given), takeOf(to.Operation, wanted)
	return a != nil && b != nil && a.Key == b.Key
}

func takeOf(op *draft.Operation, f *model.Field) *model.Place {
	if i := slices.IndexFunc(op.Takes, func(take *model.Place) bool { return take.Argument() == f.Name }); i >= 0 {
		return op.Takes[i]
	}
	return nil
}

// unfilled returns the required arguments that a move leaves to the agent.
func unfilled(m *model.Move) (names []string) {
	for _, f := range m.To.Args.Fields {
		if f.Required() && !slices.ContainsFunc(m.Args, func(b *model.Binding) bool { return b.Name == f.Name }) {
			names = append(names, f.Name)
		}
	}
	return names
}

// readOf returns a move to the own read of what a call's answer is about, or nil. With many, that must be a list of things.
func (a *api) readOf(c *call, many bool) *model.Move {
	var guessed *model.Move // to a read whose answer the document does not describe
	for _, use := range c.uses {
		bindings := slices.Clone(use.Bindings)
		slices.SortStableFunc(bindings, func(x, y entity.Binding) int { return first(isSure(x), isSure(y)) })
		for _, to := range use.Calls() {
			if !use.Principal || !a.bySpec[to].readsOne(use.Entity) {
				continue
			}
			for _, binding := range bindings {
				m := c.bound(to, binding)
				if m == nil || (m.Each != nil) != many {
					continue
				}
				if about, _ := entity.About(to); about != nil {
					return m
				}
				guessed = cmp.Or(guessed, m)
			}
		}
	}
	return guessed
}

// isSure reports whether a binding's outer things are in every answer.
func isSure(binding entity.Binding) bool {
	return !slices.ContainsFunc(binding[1:], func(b entity.Bound) bool { return !b.From.Required })
}

// readsOne reports whether a call is the read of one thing of an entity, and not of some part of it.
func (c *call) readsOne(e *model.Entity) bool {
	if c.Kind != model.Query || c.Page != nil || c.Deprecated != nil || c.Upstream.Method == "HEAD" || c.Upstream.Method == "OPTIONS" {
		return false
	}
	if about, many := entity.About(c.Spec); about != nil {
		return about == e && !many
	}
	// The document does not tell what it answers with, so its route must.
	if given := c.pathArguments(); len(given) > 0 {
		segments, take := c.Segments(), given[len(given)-1]
		return take != nil && takeOf(c.Operation, take) != nil && takeOf(c.Operation, take).Key.Entity == e && draft.PathParameter.MatchString(segments[len(segments)-1]) && c.Result != nil
	}
	words := naming.LowerWords(c.Upstream.Path)
	nouns := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(readVerbs, word) })
	return len(nouns) == len(words)-1 && naming.Singular(strings.Join(nouns, "_")) == e.Name
}

// bound returns the move that a binding makes, or nil if that would not be ready to send.
func (c *call) bound(to *model.Spec, binding entity.Binding) *model.Move {
	m := &model.Move{To: to, When: when(to.Summary.Default())}
	list, _, isRow := strings.Cut(binding[0].From.Path.Source, "[*]")
	if isRow {
		m.Each = &model.Each{Of: &model.Path{Source: list}, Max: rowsOffered}
	}
	for _, b := range binding {
		source := b.From.Path.Source
		if inRow, ok := strings.CutPrefix(source, list+"[*]"); ok && isRow {
			source = string(model.RootItem) + inRow
		}
		// A move cannot go into a second list, or into a value whose fields the document does not give.
		if strings.Contains(source+b.To.Path.Source, "[*]") || !c.declares(b.From.Path) || b.From.When != nil {
			return nil
		}
		m.Args = append(m.Args, &model.Binding{Name: b.To.Argument(), Path: &model.Path{Source: source}})
	}
	if len(unfilled(m)) > 0 {
		return nil
	}
	return m
}

// declares reports whether a path stays within the declared types of a call.
func (c *call) declares(path *model.Path) bool {
	roots := typepath.Roots{model.RootArgs: c.Args, model.RootResult: c.Answer()}
	_, err := roots.Resolve(path.Source)
	return err == nil
}

// orderMoves puts reads first, so that no answer to a read has a write as its next action. A write
// that would still be one is left out. A destructive op never is, so it stays.
func (c *call) orderMoves(document *draft.API) {
	slices.SortStableFunc(c.Moves, func(a, b *model.Move) int { return first(a.To.Kind == model.Query, b.To.Kind == model.Query) })
	hasRead := slices.ContainsFunc(c.Moves, func(m *model.Move) bool { return m.To.Kind == model.Query && m.Each == nil })
	c.Moves = slices.DeleteFunc(c.Moves, func(m *model.Move) bool {
		isNext := c.Kind == model.Query && !hasRead && m.To.Kind != model.Query && !m.To.Destructive
		if isNext && c.Stated[m] && !c.lists(m.To) {
			document.Notes.Warnf(m.Pos, "link", "the link from %s to %s is no move, since a write would be the next action after a read; add it under edits if that is meant", c.ID, m.To.ID)
		}
		return isNext
	})
	for _, m := range c.Moves {
		c.bindETag(m)
	}
}

// lists reports whether the uses of a call's answer name a spec.
func (c *call) lists(to *model.Spec) bool {
	return slices.ContainsFunc(c.uses, func(use *entity.Use) bool { return slices.Contains(use.Calls(), to) })
}

// when words a move by the first sentence of a text, cut to a few words: an answer holds it twice if the move is its next action.
func when(text string) model.Text {
	const maxWords = 10
	sentence, _, _ := strings.Cut(text, ". ")
	if words := strings.Fields(sentence); len(words) > maxWords {
		sentence = strings.Join(words[:maxWords], " ") + "…"
	}
	if sentence == "" {
		return nil
	}
	return model.Text{sentence}
}
