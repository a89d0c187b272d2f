package waymark

import (
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/wire"
)

var (
	overviewSaid = phrase.Phrase{En: "Calls that you may make: %d. Search them with %s.", Zh: "你可以使用的调用共 %d 项，可用 %s 查找。"}
	typesOmitted = phrase.Phrase{
		En: `The types in "omitted" did not fit; ask for one by its name there, as the id.`,
		Zh: `"omitted" 中的类型放不下，需要时把其中的名字作为 id 单独查询。`,
	}
	noSuchType  = phrase.Phrase{En: "There is no type %q.", Zh: "没有名为 %q 的类型。"}
	toReadFirst = phrase.Phrase{En: "to read what comes before %s", Zh: "想在调用 %s 之前先了解现状时"}
	toSearch    = phrase.Phrase{En: "to find a call by what it does", Zh: "想按用途查找调用时"}
)

// neededToCall is what the brief view tells of a spec. In an imported API the
// types of the result are most of the rest.
var neededToCall = []string{"id", "kind", "tool", "action", "given", "destructive", "staged", "planned", "deprecated", "after", "args", "inherited", "examples"}

// describe answers the tool _manifest: with an overview, one spec, or for "#Name" one type.
func (c *Call) describe() error {
	d, err := c.server.generic.directory()
	if err != nil {
		return err
	}
	var id, view string
	if err := c.Decode(func(in wire.Value) {
		o := in.Object()
		if v, ok := o.Optional("id"); ok {
			id = v.String()
		}
		view = o.Default("view", `"full"`).String(wire.OneOf("brief", "full"))
		o.Close()
	}, nil); err != nil {
		return err
	}
	if id == "" {
		c.overview(d)
		return nil
	}
	if name, isType := strings.CutPrefix(id, "#"); isType {
		schema := d.Def(name)
		if schema == nil {
			return &Error{Code: NotFound, Message: noSuchType.In(c.sentence.Lang, phrase.Clip(id))}
		}
		about := jsontree.Node{Kind: jsontree.Object}
		about.Set("id", jsontree.Node{Kind: jsontree.String, Text: id})
		about.Set("schema", *schema)
		c.resultWithTypes(about, d.Defs(schema))
		return nil
	}
	spec, err := c.reach(id)
	if err != nil {
		return err
	}
	if !c.server.allows(c.caller, spec) {
		return c.forbidden(spec)
	}
	l := d.listing(spec)
	c.sentence.Text(l.about.Get("summary").Get(c.sentence.Lang).Str())
	about := c.withoutForbiddenMoves(*l.about)
	if view == "brief" {
		about.Items = slices.DeleteFunc(about.Items, func(m jsontree.Node) bool { return !slices.Contains(neededToCall, m.Key) })
	}
	c.resultWithTypes(about, d.Defs(about.Get("args"), &about))
	c.offerListed(d, l)
	return nil
}

// offerListed offers a spec, or in its place the reads that must come before it.
func (c *Call) offerListed(d *directory, l listing) {
	if l.Planned {
		return
	}
	reads := l.about.Get("after").Strings()
	for _, id := range reads {
		if read := c.server.specs[id]; read != nil && !read.Planned {
			c.offer(read, toReadFirst.In(c.sentence.Lang, l.ID), d.listing(read).needs, nil)
		}
	}
	if len(reads) == 0 {
		c.offer(l.Spec, toCall.In(c.sentence.Lang, l.ID), l.needs, nil)
	}
}

// withoutForbiddenMoves copies a spec or an error, less the moves that the caller may not take.
func (c *Call) withoutForbiddenMoves(about jsontree.Node) jsontree.Node {
	about.Items = slices.Clone(about.Items)
	if refusals := about.Get("errors"); refusals != nil {
		refusals.Items = slices.Clone(refusals.Items)
		for i, refusal := range refusals.Items {
			refusals.Items[i] = c.withoutForbiddenMoves(refusal)
		}
	}
	if moves := about.Get("moves"); moves != nil {
		moves.Items = slices.DeleteFunc(slices.Clone(moves.Items), func(move jsontree.Node) bool {
			to := c.server.specs[move.Get("to").Str()]
			return to != nil && !c.server.allows(c.caller, to)
		})
	}
	return about
}

// resultWithTypes answers with an object and, under $defs, as many of its types as the budget has room for.
func (c *Call) resultWithTypes(about jsontree.Node, defs []*jsontree.Node) {
	const reserved = 4000 // for the rest of the envelope
	room := c.budget() - reserved - len(about.Append(nil))
	for _, def := range defs {
		room -= len(def.Key) + len(`"#",`)
	}
	kept, omitted := jsontree.Node{Kind: jsontree.Object}, jsontree.Node{Kind: jsontree.List}
	for _, def := range defs {
		if size := len(def.Append(nil)); size <= room {
			room, kept.Items = room-size, append(kept.Items, *def)
		} else {
			omitted.Items = append(omitted.Items, jsontree.Node{Kind: jsontree.String, Text: "#" + def.Key})
		}
	}
	if len(kept.Items) > 0 {
		about.Set("$defs", kept)
	}
	if len(omitted.Items) > 0 {
		about.Set("omitted", omitted)
		c.sayAlso(typesOmitted)
	}
	c.result = about.Append(nil)
}

func (c *Call) overview(d *directory) {
	const maxListed = 200
	def, lang := c.server.def, c.sentence.Lang
	callable := slices.DeleteFunc(slices.Clone(d.listings), func(l listing) bool { return !c.server.allows(c.caller, l.Spec) })
	entries := slices.DeleteFunc(slices.Clone(callable), func(l listing) bool { return !l.Entry })
	groups := c.groups(d)
	c.Result(func(e *wire.Encoder) {
		e.BeginObject()
		e.Key("name").String(def.Name)
		e.Key("version").String(def.Version)
		if c.lang < len(def.Summary) {
			e.Key("summary").String(def.Summary[c.lang])
		}
		encodeStrings(e.Key("languages"), def.Languages)
		encodeStrings(e.Key("scopes"), c.caller.Scopes)
		e.Key("specs").Int(int64(len(callable)))
		e.Key("groups").BeginObject()
		for _, group := range slices.Sorted(maps.Keys(groups))[:min(len(groups), maxListed)] {
			e.Key(group).Int(int64(groups[group]))
		}
		e.EndObject()
		e.Key("entries").BeginList()
		for _, entry := range entries[:min(len(entries), maxListed/2)] {
			c.encodeListing(e, entry)
		}
		e.EndList()
		e.EndObject()
	})
	c.sentence.Text(overviewSaid.In(lang, len(callable), c.server.generic.ops.Tool))
	c.offer(c.server.generic.ops, toSearch.In(lang), nil, nil)
}
