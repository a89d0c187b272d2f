package navigate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

const defaultRows, defaultMaxRows = 20, 100

// The names that APIs give to the parts of paging, as [plain] writes them, the surest first.
var (
	sizeParams   = strings.Fields("perpage pagesize pagelimit maxresults maxpagesize pagelen limit maxitems size count top take first max")
	pageParams   = strings.Fields("page pagenumber pagenum pageno pageindex")
	offsetParams = strings.Fields("offset pageoffset skip startat startindex start")
	cursorParams = strings.Fields("cursor pagetoken nextpagetoken nexttoken nextcursor pagecursor startcursor continuationtoken paginationtoken continue marker after pageafter startingafter afterid")
	lastIDParams = strings.Fields("startingafter afterid")

	cursorFields = strings.Fields("nextcursor nextpagetoken nexttoken nextpagecursor endcursor continuationtoken nextmarker continue after lastid cursor")
	linkFields   = strings.Fields("nexturl nextlink odatanextlink nextpageurl nextpageuri nextpagelink")
	moreFields   = strings.Fields("hasmore hasnextpage hasnext more moreresults istruncated")
	totalFields  = strings.Fields("totalcount total totalitems totalresults totalelements totalrecords totalsize")
	metaFields   = strings.Fields("meta metadata responsemetadata pagination paging pageinfo page links cursor cursors next")
)

// inferPage gives a query that lists a page, and returns what any call's reply is about.
func inferPage(c *call) subject {
	reply := c.Result
	at, row := findRows(reply, c.place.noun())
	if row == nil || c.Kind != model.Query {
		return subjectOf(c, at, row)
	}
	paging, driven := c.findPaging(at, row)
	if paging == nil && (len(at) > 0 || c.query(isKey, slices.Concat(cursorParams, pageParams, offsetParams)...) != nil) {
		return subjectOf(c, at, row) // a local page would say that there is no more
	}
	c.Page, c.Inferred["page"] = &model.Page{Of: row, Max: defaultMaxRows}, true
	if size := c.query(is(model.Int, model.Float, model.String), sizeParams...); paging != nil && size != nil && size.Type.Enum() == nil {
		paging.Size, driven = c.Param(size.Name).Name, append(driven, size)
		if _, most := bounds(size.Type); most >= 1 {
			c.Page.Max = int(min(most, 1e6))
		}
	}
	for _, f := range driven {
		if f != nil {
			c.Drop(f.Name)
		}
	}
	c.Page.Default = min(defaultRows, c.Page.Max)
	c.Upstream.Paging, c.Upstream.Items, c.Result = paging, strings.Join(at, "."), besideRows(reply, at)
	c.Reserve("limit", "cursor")
	c.abridgeRows()
	return subject{rows: "result.items", path: "item", typ: row, nouns: nouns(c, at, row)}
}

// query returns the argument that is sent in the query under one of some plain names.
func (c *call) query(ok func(*model.Type) bool, names ...string) *model.Field {
	var best *model.Field
	for _, p := range c.Upstream.Params {
		if i := slices.Index(names, naming.Plain(p.Name)); i >= 0 && p.In == "query" && ok(c.Args.Field(p.Arg).Type) {
			best, names = c.Args.Field(p.Arg), names[:i]
		}
	}
	return best
}

// findPaging returns how the runtime can turn the pages, and the arguments that it then takes over.
func (c *call) findPaging(at []string, row *model.Type) (*model.Paging, []*model.Field) {
	told := func(ok func(*model.Type) bool, names ...string) string { return findTold(c.Result, at, ok, names) }
	isText, isNumber := is(model.String), is(model.Int, model.Float)
	p := &model.Paging{More: told(is(model.Bool), moreFields...), Total: told(isNumber, totalFields...)}
	page, offset, cursor := c.query(isKey, pageParams...), c.query(isNumber, offsetParams...), c.query(isKey, cursorParams...)
	token, link := told(isKey, cursorFields...), told(isText, linkFields...)
	next := told(isText, "next", "nextpage", "href")
	switch {
	case next == "" || link != "" || strings.HasSuffix(next, "href") && !strings.Contains(next, "next"):
	case strings.Contains(next, "links") || told(isText, "previous") != "" || cursor == nil && (page == nil || !isText(page.Type)):
		link = next
	case token == "" && cursor == nil:
		token, cursor, page = next, page, nil
	case token == "":
		token = next
	}
	if id := field(row, isKey, "id"); token == "" && id != nil && cursor != nil && cursor == c.query(isKey, lastIDParams...) {
		token = strings.Join(append(slices.Clone(at), "-1", id.Name), ".")
	}
	// The first request has neither a cursor nor an offset.
	optional := func(f *model.Field) bool { return f == nil || f.Optional }
	var by *model.Field
	switch {
	case cursor != nil && cursor.Optional && token != "":
		p.Style, p.Next, by = "cursor", token, cursor
	case link != "" && optional(cursor) && optional(page) && optional(offset):
		p.Style, p.Next = "link", link
		return p, []*model.Field{cursor, page, offset}
	case page != nil:
		p.Style, p.First, by = "page", 1, page
		if least, _ := bounds(page.Type); c.Samples[page.Name] == "0" || least == 0 && c.Samples[page.Name] != "1" {
			p.First = 0
		}
	case offset != nil && offset.Optional && (naming.Plain(offset.Name) != "start" || c.query(isKey, sizeParams...) != nil && c.query(isKey, "end") == nil):
		p.Style, by = "offset", offset
	case c.LinkHeader && optional(cursor):
		p.Style = "link"
		return p, []*model.Field{cursor}
	default:
		return nil, nil
	}
	p.Param = c.Param(by.Name).Name
	return p, []*model.Field{by}
}

// findTold returns the dotted path of a field that tells of the paging: beside the rows, or in an object such as meta.
func findTold(t *model.Type, rows []string, ok func(*model.Type) bool, names []string) string {
	const maxDepth = 3
	var find func(t *model.Type, depth int) string
	find = func(t *model.Type, depth int) string {
		if f := field(t, ok, names...); f != nil && !strings.Contains(f.Name, ".") {
			return f.Name
		}
		for _, f := range t.Base().Fields {
			if depth < maxDepth && !strings.Contains(f.Name, ".") && (slices.Contains(metaFields, naming.Plain(f.Name)) || slices.Contains(rows, f.Name)) {
				if inner := find(f.Type, depth+1); inner != "" {
					return f.Name + "." + inner
				}
			}
		}
		return ""
	}
	return find(t, 1)
}

// bounds returns the least and the most that a number may be, or -1 for an end that is open.
func bounds(t *model.Type) (least, most float64) {
	end := func(b *model.Bound, inwards float64) float64 {
		if b == nil {
			return -1
		}
		n, _ := strconv.ParseFloat(string(b.Value), 64) // it is a JSON number
		if b.Exclusive {
			return n + inwards
		}
		return n
	}
	if rules := t.Base().Rules; len(rules) > 0 {
		return end(rules[0].Min, 1), end(rules[0].Max, -1)
	}
	return -1, -1
}

// besideRows returns a reply less its rows, with the names that the runtime gives its fields, or nil.
func besideRows(reply *model.Type, at []string) *model.Type {
	if len(at) == 0 {
		return nil
	}
	rest := without(reply, at)
	for i, f := range rest.Fields {
		if slices.Contains([]model.Role{model.RoleItems, model.RoleHasMore, model.RoleNextCursor}, model.Role(f.Name)) {
			rest.Fields[i] = new(*f)
			rest.Fields[i].Name = "upstream_" + f.Name
		}
	}
	if len(rest.Fields) == 0 {
		return nil
	}
	return rest
}

func without(t *model.Type, at []string) *model.Type {
	rest := &model.Type{Kind: model.Struct}
	for _, f := range t.Base().Fields {
		if f.Name == at[0] {
			if len(at) == 1 {
				continue
			}
			f = new(*f)
			f.Type = without(f.Type, at[1:])
		}
		rest.Fields = append(rest.Fields, f)
	}
	return rest
}
