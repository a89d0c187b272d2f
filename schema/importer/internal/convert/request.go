package convert

import (
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

var hole = regexp.MustCompile(`\{([^{}/]*)\}`)

// keyFor returns a name for a parameter that every client takes, and that the operation has not used.
func keyFor(op *draft.Operation, p model.Param) string {
	name := argumentName(p.Name)
	if op.Args.Field(name) != nil && name == p.Name {
		name = p.In + "_" + name
	}
	return op.FreeName(name)
}

// add gives an operation an argument. If its name does not show the one in the API, its description does.
func add(op *draft.Operation, f model.Field, p model.Param) string {
	f.Name = keyFor(op, p)
	if p.Arg = f.Name; !strings.Contains(f.Name, p.Name) {
		f.Doc = strings.TrimSpace("The API calls it " + brief(p.Name, maxDoc) + ". " + f.Doc)
	}
	op.Args.Fields, op.Upstream.Params = append(op.Args.Fields, &f), append(op.Upstream.Params, p)
	return f.Name
}

// addConstant has an operation send a value that the caller would have no choice in.
func addConstant(op *draft.Operation, p model.Param, value model.JSON) {
	p.Arg = keyFor(op, p)
	op.Upstream.Constants = append(op.Upstream.Constants, model.Constant{Param: p, Value: value})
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
		case slices.ContainsFunc(op.Upstream.Sent(), func(p model.Param) bool { return p.Name == name }):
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
			if name := n.Get("name").Str(); !strings.Contains(op.Upstream.Path, "{"+name+"}") {
				c.note(n, ruleNotImported, "the path has no place for the parameter %.100q, so it is no argument", name)
			}
		case "body":
			if body.Exists() {
				c.note(body, ruleNotImported, "the parameter %.100q is no argument, since a later one is the body", body.Get("name").Str())
			}
			body = n
		case "querystring":
			err = c.queryString(op, n)
		case "query", "header", "cookie", "formdata":
			err = c.parameter(op, n, in)
		default:
			err = n.Errorf("the parameter %.100q is in %.20q, which is no part of a request", n.Get("name").Str(), in)
		}
		if err != nil {
			return err
		}
	}
	return c.readBody(op, s, body)
}

// readBody reads the requestBody, or what Swagger has in its place: a parameter that is the body, or those of a form.
func (c *converter) readBody(op *draft.Operation, s site, parameter source.Node) error {
	consumes := s.node.Get("consumes")
	if !consumes.Exists() {
		consumes = c.doc.Get("consumes")
	}
	var offers []offer
	for _, mediaType := range consumes.Strs() {
		offers = append(offers, offer{strings.ToLower(strings.TrimSpace(mediaType)), parameter})
	}
	if offers == nil {
		offers = []offer{{"*/*", parameter}}
	}
	if parameter.Exists() {
		return c.body(op, parameter, offers)
	}
	takes := func(encoding string) bool {
		return slices.ContainsFunc(offers, func(o offer) bool { return encodingOf(o.mediaType) == encoding })
	}
	if op.Upstream.Encoding == "form" && (encodingOf(offers[0].mediaType) == "multipart" || takes("multipart") && !takes("form")) {
		op.Upstream.Encoding = "multipart"
	}
	body, err := s.node.Get("requestBody").Follow()
	if offers = offersOf(body.Get("content")); err != nil || offers == nil {
		return err
	}
	return c.body(op, body, offers)
}
