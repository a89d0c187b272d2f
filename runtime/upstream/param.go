package upstream

import (
	"regexp"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// param says where a value goes in a request, and how it is written there.
type param struct {
	Arg, Name, In, Style   string
	Explode, AllowReserved bool
	ContentType            string    // of a part of a multipart body
	Value                  *constant // sent in place of an argument
	Setting                string    // the id of the setting that is sent in place of an argument
}

// constant is a value that the spec gives.
type constant struct{ jsontree.Node }

func (c *constant) UnmarshalJSON(data []byte) (err error) {
	c.Node, err = jsontree.Parse(string(data), maxDepth)
	return err
}

// value returns what is sent for a param, or nil if the call left it out.
func (k *call) value(p param) *jsontree.Node {
	if p.Value != nil {
		return new(p.Value.Node)
	}
	if p.Setting == "" {
		return k.args.Get(p.Arg)
	}
	if value := k.setting(p.Setting).Value; value != "" {
		return &jsontree.Node{Kind: jsontree.String, Text: value}
	}
	return nil
}

var (
	// notReserved matches an escape, or a character that even allowReserved does not let into a query.
	// Of the reserved characters, # [ ] are illegal there, and & + would change the value.
	notReserved = regexp.MustCompile(`%[0-9A-Fa-f]{2}|[^-A-Za-z0-9._~:/?@!$'()*,;=]`)
	// notInCookie matches a character that RFC 6265 does not allow in a cookie's value.
	notInCookie = regexp.MustCompile(`[^!#-+\--:<-\[\]-~]`)
)

// escaper returns how the param's value is escaped in a query, a cookie or a form.
func (p param) escaper() func(string) string {
	switch {
	case p.AllowReserved:
		return func(s string) string {
			return notReserved.ReplaceAllStringFunc(s, func(match string) string {
				if len(match) > 1 && strings.HasPrefix(match, "%") {
					return match
				}
				return escape(match)
			})
		}
	case p.Style == "cookie":
		return func(s string) string { return notInCookie.ReplaceAllStringFunc(s, escape) }
	}
	return escape
}
