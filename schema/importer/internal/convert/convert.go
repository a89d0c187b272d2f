// Package convert turns what a document states into a draft. It infers nothing.
package convert

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/ids"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

// ruleSkipped is the id of the diagnostic for an operation that is left out.
const ruleSkipped = "skipped-operation"

const maxSummary, maxDescription = 160, 500 // in runes

type converter struct {
	doc *source.Document
	api *draft.API

	definitions map[source.Identity]*definition
	byDef       map[*model.Def]*definition
	typeNames   map[string]bool
	properties  map[diag.Pos]source.Node          // the schema of each field
	oneWay      map[diag.Pos]direction            // the way that each field travels
	parted      map[source.Identity]bool          // the schemas that are a part or a variant of another, which may describe their fields
	extenders   map[source.Identity][]source.Node // the named schemas whose allOf refers to each; nil until it is needed
	views       views
	file        *model.Def
	parts       int // schemas read for the present definition or operation

	scopes map[string][]string
	access access
	links  map[*draft.Operation]source.Node
}

// Document converts a document into the surface of that name, with the ids that the folder has. It
// skips the operations at the refused places, for the reasons given, and tells progress of each.
func Document(doc *source.Document, name string, folder ids.Folder, refused map[diag.Pos]string, progress func(done, total int)) *draft.API {
	return document(doc, name, folder, refused, nil, progress)
}

// KeptNotes returns those of a draft's notes that hold without the operations that are left out.
// A type is noted where it is first met, so only another conversion can tell which they are.
func KeptNotes(doc *source.Document, api *draft.API) diag.List {
	leftOut, kept := map[diag.Pos]bool{}, map[diag.Diagnostic]bool{}
	for _, op := range api.Operations {
		leftOut[op.Pos] = op.LeftOut
	}
	for _, note := range document(doc, api.Name, ids.Folder{}, nil, leftOut, func(int, int) {}).Notes {
		kept[note] = true
	}
	return slices.DeleteFunc(api.Notes, func(note diag.Diagnostic) bool { return !kept[note] })
}

func document(doc *source.Document, name string, folder ids.Folder, refused map[diag.Pos]string, leftOut map[diag.Pos]bool, progress func(done, total int)) *draft.API {
	info := doc.Get("info")
	c := &converter{
		doc: doc,
		api: &draft.API{
			Name: name, Version: strings.Join(strings.Fields(info.Get("version").Str()), "-"),
			Summary: brief(cmp.Or(info.Get("summary").Str(), info.Get("title").Str()), maxDoc),
		},
		definitions: map[source.Identity]*definition{}, byDef: map[*model.Def]*definition{}, typeNames: map[string]bool{"Waymark": true},
		properties: map[diag.Pos]source.Node{}, oneWay: map[diag.Pos]direction{}, parted: map[source.Identity]bool{}, views: newViews(),
		scopes: map[string][]string{}, links: map[*draft.Operation]source.Node{},
	}
	c.readService()
	sites := c.sites()
	c.chooseIDs(sites, folder)
	sites = slices.DeleteFunc(sites, func(s site) bool { return leftOut[s.node.Pos()] })
	for i, s := range sites {
		if op, err := c.operation(s); err != nil {
			c.skip(s.node, s.method+" "+s.path, err)
		} else if reason := refused[op.Pos]; reason != "" {
			c.skip(s.node, s.method+" "+s.path, errors.New(reason))
		} else {
			c.api.Operations = append(c.api.Operations, op)
		}
		progress(i+1, len(sites))
	}
	c.noteUnread(sites)
	c.settleAccess()
	c.listScopes()
	c.readLinks()
	for def := range c.byDef {
		c.api.Defs = append(c.api.Defs, def)
	}
	slices.SortFunc(c.api.Defs, func(a, b *model.Def) int { return cmp.Compare(a.Name, b.Name) })
	return c.api
}

func (c *converter) skip(at source.Node, what string, err error) {
	pos := at.Pos()
	if fault, ok := errors.AsType[*source.Error](err); ok {
		pos = fault.Pos
	}
	c.api.Skipped.Warnf(pos, ruleSkipped, "%s is skipped: %v", brief(what, maxDoc), err)
}

func (c *converter) operation(s site) (*draft.Operation, error) {
	path, _, _ := strings.Cut(strings.TrimSpace(s.path), "#")
	switch {
	case !slices.Contains(sendable, s.method):
		return nil, s.node.Errorf("the method %.40s cannot be forwarded", s.method)
	case !s.node.IsObject():
		return nil, s.node.Errorf("it is not an object")
	case !strings.HasPrefix(path, "/") || strings.ContainsFunc(path, func(r rune) bool { return r < ' ' }):
		return nil, s.node.Errorf("a path must start with / and be on one line")
	}
	c.parts = 0
	said := draft.Said{Name: s.named().Plain(), Summary: s.named().Summary, Description: brief(s.node.Get("description").Str(), maxDescription)}
	for status := range s.node.Get("responses").Members() {
		said.Statuses = append(said.Statuses, status)
	}
	description := cmp.Or(said.Description, brief(s.item.Get("description").Str(), maxDescription))
	summary := cmp.Or(said.Summary, said.Description, brief(s.item.Get("summary").Str(), maxSummary), description, spelledOut(said.Name))
	request := &model.Upstream{Route: model.Route{Method: s.method, Path: path}}
	op := &draft.Operation{
		Spec: &model.Spec{
			Pos: s.node.Pos(), ID: s.id,
			Summary: model.Text{cmp.Or(brief(summary, maxSummary), s.method+" "+path)},
			Args:    &model.Type{Kind: model.Struct},
			Handler: request,
		},
		Upstream:    request,
		OperationID: s.node.Get("operationId").Str(), Said: said,
		Tags: s.node.Get("tags").Strs(), Defaults: map[string]model.JSON{},
		Samples: map[string]model.JSON{}, Inferred: map[string]bool{}, Stated: map[*model.Move]bool{},
	}
	if description != "" && description != op.Summary.Default() {
		op.Description = model.Text{description}
	}
	if s.node.Get("deprecated").True() {
		op.Deprecated = model.Text{"The API's makers advise against it."}
	}
	op.Group = cmp.Or(append(s.node.Get("tags").Strs(), "")[0], firstSegment(path), "root")
	op.Group = cmp.Or(brief(op.Group, maxSummary), "root")
	if err := c.readRequest(op, s); err != nil {
		return nil, err
	}
	if err := c.readReply(op, s.node); err != nil {
		return nil, err
	}
	op.Result = c.replyOf(op.Result)
	c.readAccess(op, s)
	return op, nil
}

// firstSegment names the area of a path, past any /api/v1.
func firstSegment(path string) string {
	for segment := range strings.SplitSeq(path, "/") {
		name, _, _ := strings.Cut(segment, ".")
		if strings.Trim(name, "v0123456789") != "" && name != "api" && !strings.ContainsAny(name, "{?") {
			return name
		}
	}
	return ""
}

func (c *converter) readLinks() {
	targets := map[string]*draft.Operation{}
	for _, op := range c.api.Operations {
		targets[op.OperationID] = op
		targets["/paths/"+strings.ReplaceAll(op.Upstream.Path, "/", "~1")+"/"+strings.ToLower(op.Upstream.Method)] = op
	}
	delete(targets, "")
	for op, links := range c.links {
		for name, written := range links.Members() {
			n, _ := written.Follow() // one that is broken has no target
			_, pointer, _ := strings.Cut(n.Get("operationRef").Str(), "#")
			pointer, _ = url.PathUnescape(pointer)
			link := draft.Link{Pos: written.Pos(), Name: name, Description: describe(n), To: targets[cmp.Or(n.Get("operationId").Str(), pointer)]}
			for parameter, value := range n.Get("parameters").Members() {
				link.Parameters = append(link.Parameters, [2]string{parameter, value.Str()})
			}
			if link.To != nil {
				op.Links = append(op.Links, link)
			} else {
				c.note(written, ruleNotImported, "the link %.100q leads to no operation that is imported", name)
			}
		}
	}
}
