package convert

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

var headerName = regexp.MustCompile("^[A-Za-z0-9!#$%&'*+.^_`|~-]+$")

// collectionFormats gives the style of each of Swagger's ways to write a list, but csv and multi.
var collectionFormats = map[string]string{"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}

// knownStyles lists the styles that OpenAPI has for each place. The first is the default.
var knownStyles = map[string][]string{
	"path": {"simple", "label", "matrix"}, "header": {"simple"}, "cookie": {"form", "cookie"},
	"query": {"form", "spaceDelimited", "pipeDelimited", "deepObject"}, "body": {"form", "spaceDelimited", "pipeDelimited", "deepObject"},
}

// styled returns how a value is written, from a parameter or from the encoding of a body's member.
func (c *converter) styled(name, in string, n source.Node) model.Param {
	p := model.Param{Name: name, In: in, Style: knownStyles[in][0]}
	if style := n.Get("style"); slices.Contains(knownStyles[in], style.Str()) {
		p.Style = style.Str()
	} else if style.Exists() {
		c.note(style, ruleStyle, "the style %.40q is unknown in the %s, so %.100q is sent in the style %s", style.Str(), in, name, p.Style)
	}
	if p.Explode = p.Style == "form" || p.Style == "cookie"; n.Get("explode").Exists() {
		p.Explode = n.Get("explode").True()
	}
	if reserved := n.Get("allowReserved"); reserved.True() && (in == "path" || in == "cookie") {
		c.note(reserved, ruleStyle, "reserved characters are escaped in the %s, whatever allowReserved says", in)
	} else {
		p.AllowReserved = reserved.True() && in != "header"
	}
	return p
}

// collected gives a list the style of its collectionFormat, as Swagger declares it.
func (c *converter) collected(p model.Param, n source.Node) model.Param {
	if n.Get("type").Str() != "array" || n.Get("style").Exists() || p.In == "cookie" {
		return p
	}
	switch format := n.Get("collectionFormat"); {
	case format.Str() == "multi" && p.Style == "form":
		return p
	case collectionFormats[format.Str()] != "":
		p.Style = collectionFormats[format.Str()]
	case format.Exists() && format.Str() != "csv":
		c.note(format, ruleStyle, "the collectionFormat %.40q is unknown in the %s, so %.100q is sent with commas", format.Str(), p.In, p.Name)
	}
	p.Explode = false
	return p
}

func (c *converter) parameter(op *draft.Operation, n source.Node, in string) error {
	name := n.Get("name").Str()
	if (in == "header" || in == "cookie") && !headerName.MatchString(name) {
		return n.Errorf("HTTP allows no %s named %.100q", in, name)
	}
	if c.isSetForCaller(in, name) {
		if slices.Contains([]string{"accept", "content-type", "cookie", "host"}, strings.ToLower(name)) {
			c.note(n, ruleNotImported, "the header %s is no argument, since the runtime writes it", name)
		}
		return nil
	}
	if in == "formdata" {
		in, op.Upstream.Encoding = "body", cmp.Or(op.Upstream.Encoding, "form")
	}
	p, schema := c.styled(name, in, n), n.Get("schema")
	p.AllowReserved = p.AllowReserved && in == "query"
	mediaType, media := pickMedia(n.Get("content"))
	switch {
	case media.Exists():
		if schema = media.Get("schema"); isJSON(mediaType) {
			p.Style, p.Explode = "json", false
		} else if !strings.HasPrefix(mediaType, "text/plain") {
			c.note(media, ruleMedia, "%.100q is sent in the style %s, and not as %.100s", name, p.Style, mediaType)
		}
	case !schema.Exists():
		p, schema = c.collected(p, n), n
	case in == "path" && n.Get("x-multi-segment").True():
		p.Style = "segments"
	}
	required := in == "path" || n.Get("required").True()
	if value := onlyValue(schema); required && value != "" {
		addConstant(op, p, value)
		return nil
	}
	t, err := c.schema(schema, 0)
	if err != nil {
		return err
	}
	if elem := base(t).Elem; p.Style != "json" && p.Style != "deepObject" && base(t).Kind == model.List && (isObject(elem) || base(elem).Kind == model.List) {
		c.note(n, ruleStyle, "the style %s does not say how to write the items of %.100q, so each is sent as JSON", p.Style, name)
	}
	t.Nullable = false // these places cannot hold null
	f := model.Field{Pos: n.Pos(), Type: t, Optional: !required, Doc: append(facetsOf(schema), n).annotate(name, cmp.Or(describe(n), describe(schema)))}
	if in == "body" && c.asUpload(&f, &p, uploadOf(schema)) {
		op.Upstream.Encoding = "multipart"
	}
	arg := add(op, f, p)
	op.Defaults[arg] = schema.Get("default").JSON()
	samples := []model.JSON{n.Get("example").JSON(), n.Get("x-example").JSON(), schema.Get("example").JSON()}
	for _, example := range n.Get("examples").Members() {
		samples = append(samples, example.Get("value").JSON())
	}
	if sample := cmp.Or(append(samples, schema.Get("default").JSON())...); sample != "" {
		op.Samples[arg] = sample
	}
	return nil
}

// onlyValue returns the one scalar that a parameter's schema takes, or "" if it takes others too.
func onlyValue(schema source.Node) model.JSON {
	all := facetsOf(schema)
	values := enumOf(all.with("const", "enum"))
	switch {
	case len(values) != 1 || strings.Trim(values[0].Str(), ".") == "":
		return ""
	case kindOf(all.with("type")) == model.String:
		return source.Quote(values[0].Str())
	}
	return values[0].JSON()
}

// queryString reads OpenAPI 3.2's parameter that is the whole query. Each member of its value is sent as a parameter.
func (c *converter) queryString(op *draft.Operation, n source.Node) error {
	mediaType, media := pickMedia(n.Get("content"))
	t, err := c.schema(media.Get("schema"), 0)
	if err != nil {
		return err
	} else if encodingOf(mediaType) != "form" || !isObject(t) {
		return n.Errorf("a parameter that is the whole query can be sent only as a form, and not as %.100q", mediaType)
	}
	if encoding := media.Get("encoding"); encoding.Exists() {
		c.note(encoding, ruleStyle, "the encoding of a whole query is not read: each member is sent as a form's is by default")
	}
	t.Nullable = false
	f := model.Field{Pos: n.Pos(), Type: t, Optional: !n.Get("required").True(), Doc: describe(n)}
	add(op, f, model.Param{Name: n.Get("name").Str(), In: "query", Style: "form", Explode: true})
	return nil
}
