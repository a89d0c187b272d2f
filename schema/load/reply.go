package load

import (
	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// readReplyHeaders reads the headers of the reply that an upstream spec's answer holds, and adds them to its result.
func (l *loader) readReplyHeaders(d *draft, u *model.Upstream, n node) {
	headers := &model.Type{Pos: n.pos, Kind: model.Struct}
	l.distinct(n, l.grammar.term("#Header"), func(name string, pos diag.Pos) {
		field := model.HeaderField(name)
		if field == "" || headers.Field(field) != nil {
			l.diags.Errorf(pos, ruleBadUpstream, "the header %s needs a field of its own in %s, and would be %q", name, model.ReplyHeadersField, field)
			return
		}
		u.ReplyHeaders = append(u.ReplyHeaders, name)
		headers.Fields = append(headers.Fields, &model.Field{Pos: pos, Name: field, Optional: true, Type: &model.Type{Pos: pos, Kind: model.String}})
	})
	if u.ReplyHeaders == nil || d.Result == nil {
		return
	}
	if u.Wrapped = !d.Result.HasRoomForHeaders(); u.Wrapped {
		body := &model.Field{Pos: n.pos, Name: model.ReplyBodyField, Optional: true, Type: d.Result, Doc: "The body of the API's reply."}
		d.Result = &model.Type{Pos: n.pos, Kind: model.Struct, Fields: []*model.Field{body}}
	}
	d.Result = l.surround(nil, d.Result, []*model.Field{{
		Pos: n.pos, Name: model.ReplyHeadersField, Optional: true, Type: headers, Doc: "Headers of the API's reply.",
	}}, "the spec has replyHeaders")
}
