package gogen

import (
	"github.com/dave/jennifer/jen"

	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
)

// decodePins returns the statement that gives a struct's pinned fields their values. The
// loader has checked those, and no encoder writes them, so they never reach a caller.
func (p *plan) decodePins(d *decl) []jen.Code {
	if len(d.t.Pinned) == 0 {
		return nil
	}
	var values doc.Object
	body := []jen.Code{jen.Id("o").Op(":=").Id("in").Dot("Object").Call()}
	for _, pin := range d.t.Pinned {
		values.Add(pin.Field.Name, doc.Raw(pin.Value))
		body = append(body, p.decodeField(at(receiver.self().Dot(d.fields[pin.Field.Name])), pin.Field)...)
	}
	decode := jen.Func().Params(jen.Id("in").Add(wire("Value"))).Block(append(body, jen.Id("o").Dot("Close").Call())...)
	return []jen.Code{jen.Id("_").Op("=").Add(wire("Unmarshal")).Call(jen.Index().Byte().Call(text(string(doc.Compact(values)))), decode)}
}
