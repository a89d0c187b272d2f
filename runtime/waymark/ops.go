package waymark

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/manifest"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/internal/search"
	"github.com/waymark/waymark/runtime/wire"
)

// directory is what the generic tools know of the specs that they reach. It is
// built at their first use.
type directory struct {
	*manifest.Manifest
	listings []listing // by id
	index    *search.Index
}

type listing struct {
	*Spec
	about *jsontree.Node // from the manifest
	group string
	needs []string
}

func newDirectory(s *Server) (*directory, error) {
	m, err := s.manifest()
	if err != nil {
		return nil, err
	}
	d := &directory{Manifest: m}
	var docs []search.Document
	for i := range s.def.Specs {
		if spec := &s.def.Specs[i]; reachable(spec) {
			l := d.listing(spec)
			d.listings, docs = append(d.listings, l), append(docs, l.document())
		}
	}
	d.index = search.New(docs)
	return d, nil
}

func (d *directory) listing(spec *Spec) listing {
	about := d.Spec(spec.ID)
	l := listing{Spec: spec, about: about, group: about.Get("group").Str(), needs: about.Get("args").Get("required").Strings()}
	if spec.Given != "" && !slices.Contains(l.needs, spec.Given) {
		l.needs = append(l.needs, spec.Given)
	}
	return l
}

// document returns what a spec can be found by.
func (l listing) document() search.Document {
	join := func(n *jsontree.Node) string { return strings.Join(n.Strings(), " ") }
	var args []string
	if properties := l.about.Get("args").Get("properties"); properties != nil {
		for i := range properties.Items {
			if name := properties.Items[i].Key; !slices.Contains([]string{"lang", "limit", "cursor", "confirm"}, name) {
				args = append(args, name)
			}
		}
	}
	effect := search.Writes
	if l.Kind == Query {
		effect = search.Reads
	} else if l.Destructive {
		effect = search.Removes
	}
	return search.Document{
		Title: join(l.about.Get("summary")), Effect: effect, Deprecated: l.about.Get("deprecated") != nil,
		Fields: []search.Field{
			{Text: l.ID, Weight: 0.6},
			{Text: join(l.about.Get("keywords")), Weight: 0.6},
			{Text: strings.Join(args, " "), Weight: 0.25},
			{Text: l.group, Weight: 0.2},
			{Text: strings.Join(l.Routes, " "), Weight: 0.1},
		},
	}
}

var (
	opsFound = phrase.Phrase{En: "Calls that match: %d.", Zh: "符合条件的调用有 %d 项。"}
	opsNone  = phrase.Phrase{En: "No call matches; try fewer or other words.", Zh: "没有符合条件的调用，可以少写几个词或换个说法。"}
	toCall   = phrase.Phrase{En: "to call %s", Zh: "想调用 %s 时"}
	toBrowse = phrase.Phrase{En: "to see the groups and the entry points", Zh: "想查看有哪些分组和入口时"}
)

// searchOps answers the tool _ops.
func (c *Call) searchOps() error {
	d, err := c.server.generic.directory()
	if err != nil {
		return err
	}
	var filter opsFilter
	if err := c.Decode(filter.decode, filter.encode); err != nil {
		return err
	}
	found, err := c.findOps(d, filter)
	if err != nil {
		return err
	}
	limit, position := c.Page()
	first, _ := strconv.Atoi(position) // the first page has none
	rows, next := found[min(max(first, 0), len(found)):], ""
	if len(rows) > limit {
		rows, next = rows[:limit], strconv.Itoa(first+limit)
	}
	hasMore, cursor := c.NextPage(len(rows), next)
	c.Result(func(e *wire.Encoder) {
		e.BeginObject()
		e.Key("items").BeginList()
		for _, row := range rows {
			c.encodeListing(e, row)
		}
		e.EndList()
		if e.Key("has_more").Bool(hasMore); hasMore {
			e.Key("nextCursor").String(cursor)
		} else {
			e.Key("nextCursor").Null()
		}
		e.Key("total").Int(int64(len(found)))
		e.EndObject()
	})
	if len(rows) == 0 {
		c.sentence.Text(opsNone.In(c.sentence.Lang))
		c.offer(c.server.generic.manifest, toBrowse.In(c.sentence.Lang), nil, nil)
		return nil
	}
	c.sentence.Text(opsFound.In(c.sentence.Lang, len(found)))
	c.offerArguments(rows[0].ID)
	if rows[0].Kind == Query { // a write is offered only once its spec has been read
		c.offerListed(d, rows[0])
	}
	return nil
}

type opsFilter struct{ q, group, kind string }

func (f *opsFilter) decode(in wire.Value) {
	const maxQuery = 500
	o := in.Object()
	if v, ok := o.Optional("q"); ok {
		f.q = strings.TrimSpace(v.String(wire.MaxLen(maxQuery)))
	}
	if v, ok := o.Optional("group"); ok {
		f.group = v.String()
	}
	if v, ok := o.Optional("kind"); ok {
		f.kind = v.String(wire.OneOf(string(Query), string(Op), string(Action)))
	}
	o.Close()
}

func (f *opsFilter) encode(e *wire.Encoder) {
	e.BeginObject()
	for _, member := range [][2]string{{"q", f.q}, {"group", f.group}, {"kind", f.kind}} {
		if member[1] != "" {
			e.Key(member[0]).String(member[1])
		}
	}
	e.EndObject()
}

var unknownGroup = phrase.Phrase{En: "there is no group %q", Zh: "没有名为 %q 的分组"}

// findOps returns the specs that the caller may call and that match, best first.
func (c *Call) findOps(d *directory, filter opsFilter) ([]listing, error) {
	if groups := slices.Sorted(maps.Keys(c.groups(d))); filter.group != "" &&
		!slices.ContainsFunc(groups, func(group string) bool { return strings.EqualFold(group, filter.group) }) {
		lang := c.sentence.Lang
		c.wayOut = func() { c.offer(c.server.generic.manifest, toBrowse.In(lang), nil, nil) }
		return nil, InvalidField("group", unknownGroup.In(lang, phrase.Clip(filter.group))+phrase.DidYouMean(lang, filter.group, groups))
	}
	var ranked []listing
	if filter.q == "" {
		ranked = slices.Clone(d.listings)
	}
	for _, i := range d.index.Search(filter.q) {
		if l := d.listings[i]; l.ID == filter.q {
			ranked = slices.Insert(ranked, 0, l)
		} else {
			ranked = append(ranked, l)
		}
	}
	return slices.DeleteFunc(ranked, func(l listing) bool {
		return !c.server.allows(c.caller, l.Spec) || filter.kind != "" && string(l.Kind) != filter.kind ||
			filter.group != "" && !strings.EqualFold(l.group, filter.group)
	}), nil
}

// groups counts the specs that the caller may call in each group.
func (c *Call) groups(d *directory) map[string]int {
	counts := map[string]int{}
	for _, l := range d.listings {
		if l.group != "" && c.server.allows(c.caller, l.Spec) {
			counts[l.group]++
		}
	}
	return counts
}

func (c *Call) encodeListing(e *wire.Encoder, l listing) {
	e.BeginObject()
	for _, member := range [][2]string{
		{"id", l.ID}, {"kind", string(l.Kind)}, {"summary", l.about.Get("summary").Get(c.sentence.Lang).Str()},
		{"group", l.group}, {"tool", l.Tool}, {"action", l.Action},
	} {
		if member[1] != "" {
			e.Key(member[0]).String(member[1])
		}
	}
	if len(l.needs) > 0 {
		encodeStrings(e.Key("needs"), l.needs)
	}
	for _, flag := range []string{"entry", "destructive", "staged", "planned", "deprecated"} {
		if l.about.Get(flag) != nil {
			e.Key(flag).Bool(true)
		}
	}
	e.EndObject()
}

func encodeStrings(e *wire.Encoder, values []string) {
	e.BeginList()
	for _, value := range values {
		e.String(value)
	}
	e.EndList()
}
