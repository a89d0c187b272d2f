package upstream

import (
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// params lists the arguments, and then the constants with their values.
func params(u *model.Upstream) doc.Array {
	return append(doc.Map(u.Params, param), doc.Map(u.Constants, func(c model.Constant) doc.Object {
		if c.Setting != "" {
			return param(c.Param).With("setting", doc.String(c.Setting))
		}
		return param(c.Param).With("value", doc.Raw(c.Value))
	})...)
}

func param(p model.Param) doc.Object {
	o := texts("arg", p.Arg, "name", p.Name, "in", p.In, "style", p.Style, "contentType", p.ContentType)
	o.AddSome("explode", doc.Bool(p.Explode))
	o.AddSome("allowReserved", doc.Bool(p.AllowReserved))
	return o
}

// pins lists the values that are fixed within arguments. One that is a whole argument is among the constants.
func pins(spec *model.Spec) (all doc.Array) {
	for _, pin := range spec.Pins {
		if len(pin.Path) > 1 {
			all = append(all, doc.Of("path", doc.Strings(pin.Path)).With("value", doc.Raw(pin.Value)))
		}
	}
	return all
}

func setting(s model.Setting) doc.Object {
	o := texts("id", s.ID, "value", s.Value)
	o.AddSome("required", doc.Bool(s.Required))
	return o
}
