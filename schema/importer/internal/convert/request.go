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

var (
	hole       = regexp.MustCompile(`\{([^{}/]*)\}`)
	headerName = regexp.MustCompile("^[A-Za-z0-9!#$%&'*+.^_`|~-]+$")
)

// add gives an operation an argument, under a name that is legal and free.
func add(op *draft.Operation, f model.Field, p model.Param) string {
	f.Name = argumentName(p.Name)
	if op.Args.Field(f.Name) != nil && f.Name == p.Name {
		f.Name = p.In + "_" + f.Name
	}
	f.Name = op.FreeName(f.Name)
	p.Arg = f.Name
	op.Args.Fields, op.Upstream.Params = append(op.Args.Fields, &f), append(op.Upstream.Params, p)
	return f.Name
}

// parameters returns those of an operation and of its path, the path's own first.
func parameters(s site) ([]source.Node, error) {
	var all []source.Node
	for _, written := range append(s.item.Get("parameters").Items(), s.node.Get("parameters").Items()...) {
		n, err := written.Follow()
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(n.Get("name").Str()) == "" {
			return nil, n.Errorf("a parameter has no name")
		}
		all = append(slices.DeleteFunc(all, func(earlier source.Node) bool {
			return earlier.Get("name").Str() == n.Get("name").Str() && placeOf(earlier) == placeOf(n)
		}), n)
	}
	return all, nil
}

func placeOf(parameter source.Node) string {
	return strings.ToLower(strings.TrimSpace(parameter.Get("in").Str()))
}

func (c *converter) readRequest(op *draft.Operation, s site) error {
	all, err := parameters(s)
	if err != nil {
		return err
	}
	for _, match := range hole.FindAllStringSubmatch(op.Upstream.Path, -1) {
		name := match[1]
		i := slices.IndexFunc(all, func(n source.Node) bool { return placeOf(n) == "path" && n.Get("name").Str() == name })
		switch {
		case strings.TrimSpace(name) == "":
			return s.node.Errorf("its path has a {} without a name")
		case slices.ContainsFunc(op.Upstream.Params, func(p model.Param) bool { return p.Name == name }):
		case i < 0:
			add(op, model.Field{Type: &model.Type{Kind: model.String}}, model.Param{Name: name, In: "path", Style: "simple"})
		default:
			if err := c.parameter(op, all[i], "path"); err != nil {
				return err
			}
		}
	}
	var body source.Node
	for _, n := range all {
		switch in := placeOf(n); in {
		case "path":
		case "body":
			body = n
		case "query", "header", "cookie", "formdata":
			err = c.parameter(op, n, in)
		default:
			err = n.Errorf("the parameter %.100q is in %.20q, which is no part of a request", n.Get("name").Str(), in)
		}
		if err != nil {
			return err
		}
	}
	consumes := append(s.node.Get("consumes").Strs(), c.doc.Get("consumes").Strs()...)
	if body.Exists() {
		mediaType := cmp.Or(append(consumes, "")[0], "application/json")
		if slices.ContainsFunc(consumes, isJSON) {
			mediaType = "application/json"
		}
		return c.body(op, body, mediaType, body)
	}
	if op.Upstream.Encoding == "form" && encodingOf(append(consumes, "")[0]) == "multipart" {
		op.Upstream.Encoding = "multipart"
	}
	if body, err = s.node.Get("requestBody").Follow(); err != nil {
		return err
	}
	if mediaType, media := pickMedia(body.Get("content")); mediaType != "" {
		return c.body(op, body, mediaType, media)
	}
	return nil
}

// collectionFormats gives the style of each of Swagger's ways to write a list, but multi.
var collectionFormats = map[string]string{"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}

var knownStyles = map[string][]string{
	"path": {"simple", "label", "matrix"}, "header": {"simple"}, "cookie": {"form"},
	"query": {"form", "spaceDelimited", "pipeDelimited", "deepObject"}, "body": {"form", "spaceDelimited", "pipeDelimited", "deepObject"},
}

// styled returns how a value is written, from a parameter or from the encoding of a body's member.
func styled(name, in string, n source.Node) model.Param {
	p := model.Param{Name: name, In: in, Style: knownStyles[in][0]}
	if style := n.Get("style").Str(); slices.Contains(knownStyles[in], style) {
		p.Style = style
	}
	if p.Explode = p.Style == "form"; n.Get("explode").Exists() {
		p.Explode = n.Get("explode").True()
	}
	return p
}

func (c *converter) parameter(op *draft.Operation, n source.Node, in string) error {
	name := n.Get("name").Str()
	if (in == "header" || in == "cookie") && !headerName.MatchString(name) {
		return n.Errorf("HTTP allows no %s named %.100q", in, name)
	}
	if c.isSetForCaller(in, name) {
		return nil
	}
	if in == "formdata" {
		in, op.Upstream.Encoding = "body", cmp.Or(op.Upstream.Encoding, "form")
	}
	p, schema := styled(name, in, n), n.Get("schema")
	mediaType, media := pickMedia(n.Get("content"))
	switch {
	case media.Exists():
		if schema = media.Get("schema"); isJSON(mediaType) {
			p.Style, p.Explode = "json", false
		}
	case !schema.Exists():
		schema = n
		if format := n.Get("collectionFormat").Str(); n.Get("type").Str() == "array" && format != "multi" && p.Style == "form" && in != "cookie" {
			p.Style, p.Explode = cmp.Or(collectionFormats[format], "form"), false
		}
	case in == "path" && n.Get("x-multi-segment").True():
		p.Style = "segments"
	}
	t, err := c.schema(schema, 0)
	if err != nil {
		return err
	}
	if in == "body" && schema.Get("type").Str() == "file" {
		t, p.Style, p.Explode, op.Upstream.Encoding = c.fileType(), "file", false, "multipart"
	}
	t.Nullable = false // these places cannot hold null
	f := model.Field{Pos: n.Pos(), Type: t, Optional: in != "path" && !n.Get("required").True(), Doc: withDefault(cmp.Or(describe(n), describe(schema)), schema)}
	arg := add(op, f, p)
	samples := []model.JSON{n.Get("example").JSON(), n.Get("x-example").JSON(), schema.Get("example").JSON()}
	for _, example := range n.Get("examples").Members() {
		samples = append(samples, example.Get("value").JSON())
	}
	if sample := cmp.Or(append(samples, schema.Get("default").JSON())...); sample != "" {
		op.Samples[arg] = sample
	}
	return nil
}

func isJSON(mediaType string) bool { return strings.Contains(mediaType, "json") || mediaType == "*/*" }

func encodingOf(mediaType string) string {
	switch {
	case isJSON(mediaType):
		return "json"
	case strings.HasPrefix(mediaType, "application/x-www-form-urlencoded"):
		return "form"
	case strings.HasPrefix(mediaType, "multipart/form-data"):
		return "multipart"
	}
	return "raw"
}

// pickMedia returns the media type that is the easiest to use.
func pickMedia(content source.Node) (string, source.Node) {
	order := []string{"json", "form", "multipart", "raw"}
	best, media := "", content.Get("")
	for mediaType, n := range content.Members() {
		mediaType = strings.ToLower(mediaType)
		if best == "" || mediaType == "application/json" || slices.Index(order, encodingOf(mediaType)) < slices.Index(order, encodingOf(best)) {
			best, media = mediaType, n
		}
	}
	return best, media
}

// body makes an argument of each field of a body that has only named fields, and else one of the whole.
func (c *converter) body(op *draft.Operation, body source.Node, mediaType string, media source.Node) error {
	u, required := op.Upstream, body.Get("required").True()
	u.Encoding = encodingOf(mediaType)
	if mediaType != "application/json" && (u.Encoding == "json" || u.Encoding == "raw") && !strings.Contains(mediaType, "*") {
		u.ContentType = brief(mediaType, maxDoc)
	}
	t, err := c.schema(media.Get("schema"), 0)
	switch schema, _ := media.Get("schema").Follow(); {
	case err != nil:
		return err
	case isBinary(schema) || u.Encoding == "raw" && !strings.HasPrefix(mediaType, "text/") && !strings.Contains(mediaType, "xml"):
		t, u.Encoding = c.fileType(), "raw"
	case u.Encoding == "raw":
		t = &model.Type{Kind: model.String}
	case u.Encoding != "json" && !isObject(t):
		t = &model.Type{Kind: model.Map, Elem: free()}
	case base(t).Kind == model.Struct && (base(t).Elem == nil || u.Encoding != "json"):
		// Documents often do not say that a body is required, so only their word that it is not counts.
		c.members(op, base(t), media.Get("encoding"), body.Get("required").Exists() && !required)
		return nil
	}
	add(op, model.Field{Pos: body.Pos(), Type: t, Optional: !required, Doc: describe(body)}, model.Param{Name: "body", In: "whole", Style: "form", Explode: true})
	return nil
}

func (c *converter) members(op *draft.Operation, body *model.Type, encodings source.Node, mayBeLeftOut bool) {
	for _, member := range body.Fields {
		f, schema := *member, c.notes[member.Pos]
		if schema.Get("readOnly").True() || strings.TrimSpace(f.Name) == "" {
			continue
		}
		p := styled(f.Name, "body", encodings.Get(f.Name))
		switch multipart := op.Upstream.Encoding == "multipart"; {
		case multipart && isBinary(schema):
			f.Type, p.Style, p.Explode = c.fileType(), "file", false
		case multipart && isBinary(schema.Get("items")):
			f.Type, p.Style, p.Explode = &model.Type{Kind: model.List, Elem: c.fileType()}, "file", false
		case op.Upstream.Encoding != "json" && isJSON(encodings.Get(f.Name).Get("contentType").Str()):
			p.Style, p.Explode = "json", false
		}
		f.Optional = f.Optional || mayBeLeftOut
		arg := add(op, f, p)
		if sample := schema.Get("example").JSON(); sample != "" {
			op.Samples[arg] = sample
		}
	}
}

func isBinary(schema source.Node) bool {
	return schema.Get("format").Str() == "binary" || schema.Get("type").Str() == "file" || schema.Get("contentMediaType").Exists()
}

// fileType returns the type of an upload.
func (c *converter) fileType() *model.Type {
	if c.file == nil {
		text := func(name, doc string) *model.Field {
			return &model.Field{Name: name, Doc: doc, Optional: true, Type: &model.Type{Kind: model.String}}
		}
		c.file = &model.Def{Name: c.claimTypeName("FileUpload"), Doc: "A file to send. Give either text or base64.", Type: &model.Type{
			Kind: model.Struct,
			Fields: []*model.Field{
				text("name", "The file's name."), text("content_type", "Its media type."),
				text("text", "Its content, if that is text."), text("base64", "Its content, in base64."),
			},
		}}
		c.byDef[c.file] = &definition{def: c.file, finished: true}
	}
	return &model.Type{Kind: model.Ref, Def: c.file}
}
