// Package machines generates machines.json: each table in the form that the
// runtime reads, from here or from the file that replaces it.
package machines

import (
	"github.com/waymark/waymark/generators"
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// format is the version of a table's JSON.
const format = 1

type writer struct{ languages []string }

// Generate returns the tables of s.
func Generate(s *model.Surface) (generators.File, error) {
	w, tables := writer{s.Languages}, doc.Object{}
	for _, m := range s.Machines {
		tables.Add(m.Name, w.table(m))
	}
	file := doc.Of("$comment", doc.String(generators.Marker)).With("machines", tables)
	return generators.File{Name: generators.MachinesFile, Data: doc.Indent(file)}, nil
}

func (w writer) table(m *model.Machine) doc.Object {
	steppedBy := "slots"
	if m.ByTriggers {
		steppedBy = "triggers"
	}
	o := doc.Of("format", doc.Int(format)).With("stepped_by", doc.String(steppedBy))
	o.Add("domains", doc.Map(m.Domains, func(d *model.Domain) doc.Object {
		return w.term(&d.Term).With("start", doc.String(d.Start.ID))
	}))
	o.Add("positions", doc.Map(m.Positions, func(p *model.Position) doc.Object {
		position := w.term(&p.Term)
		position.AddSome("final", doc.Bool(p.Final))
		return position
	}))
	o.Add("slots", doc.Map(m.Slots, w.term))
	var rules doc.Array
	for _, p := range m.Positions {
		for i, slot := range m.Slots {
			rules = append(rules, w.rule(p, slot, p.Rules[i], p.Outcome(i)))
		}
	}
	return o.With("rules", rules)
}

func (w writer) term(t *model.Term) doc.Object {
	o := doc.Of("id", doc.String(t.ID)).With("name", w.text(t.Name))
	if t.Meta != "" {
		o.Add("meta", doc.Raw(t.Meta))
	}
	return o
}

func (w writer) rule(p *model.Position, slot *model.Term, rule model.Rule, outcome model.Outcome) doc.Object {
	o := doc.Of("position", doc.String(p.ID)).With("slot", doc.String(slot.ID)).With("outcome", doc.String(outcome))
	var via doc.Object
	o.AddSome("to", doc.Map(rule.To, func(to model.Target) doc.String {
		via.AddSome(to.Position.ID, doc.Strings(to.Via))
		return doc.String(to.Position.ID)
	}))
	o.AddSome("via", via)
	o.AddSome("blocked", w.text(rule.Blocked))
	return o
}

func (w writer) text(t model.Text) doc.Object {
	var o doc.Object
	for i, s := range t {
		o.Add(w.languages[i], doc.String(s))
	}
	return o
}
