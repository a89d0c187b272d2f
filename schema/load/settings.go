package load

import (
	"slices"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// readSettings reads the values that many upstream requests share.
func (l *loader) readSettings(n node) {
	members, _ := l.members(n)
	for _, m := range members {
		l.checkName("the setting", m.name, m.pos, "#ID")
		o := l.object(m, l.grammar.shape("#Setting"))
		l.out.Service.Settings = append(l.out.Service.Settings, model.Setting{ID: m.name, Value: o.str("value"), Required: o.flag("required")})
	}
}

// readSettingParam reads a member of params that sends a setting.
func (l *loader) readSettingParam(u *model.Upstream, o object, holes []string) {
	var declared []string
	for _, s := range l.out.Service.Settings {
		declared = append(declared, s.ID)
	}
	id, p := o.str("setting"), l.param(u, o, o.name, o.pos, holes)
	switch pos := o.get("setting").pos; {
	case id == "":
	case !slices.Contains(declared, id):
		l.diags.Errorf(pos, ruleBadUpstream, "surface.upstream.settings does not declare %q%s", id, diag.DidYouMean(id, declared))
	case p.In != "header" && p.In != "query":
		l.diags.Errorf(pos, ruleBadUpstream, "a setting goes in a header or in the query, and %s goes in the %s", o.name, p.In)
	}
	u.Constants = append(u.Constants, model.Constant{Param: p, Setting: id})
}
