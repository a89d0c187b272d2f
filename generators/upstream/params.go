package upstream

import (
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// params lists the arguments, and then the constants with their values.
func params(u *model.Upstream) doc.Array {
	return append(doc.Map(u.Params, param), doc.Map(u.Constants, func(c model.Constant) doc.Object {
		return param(c.Param).With("value", doc.Raw(c.Value))
	})...)
}

func param(p model.Param) doc.Object {
	o := texts("arg", p.Arg, "name", p.Name, "in", p.In, "style", p.Style, "contentType", p.ContentType)
	o.AddSome("explode", doc.Bool(p.Explode))
	o.AddSome("allowReserved", doc.Bool(p.AllowReserved))
	return o
}
