package paging

import (
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/model"
)

const defaultRows, defaultMaxRows = 20, 100

// The names that APIs give to the parts of paging, as naming.Plain writes them, the surest first.
var (
	sizeParams = strings.Fields(`perpage pagesize pagelimit maxresults maxpagesize pagelen itemsperpage resultsperpage hitsperpage
		limit maxitems maxitemcount maxrecords maxkeys maxnumresults size count top take rows first max`)
	pageParams   = strings.Fields("page pagenumber pagenum pageno pageindex currentpage")
	offsetParams = strings.Fields("offset pageoffset skip skipcount startat startindex startposition firstresult")
	rangeParams  = strings.Fields("start from") // offsets only beside a size, and with no end
	cursorParams = strings.Fields(`cursor pagetoken nextpagetoken nexttoken nextcursor pagecursor startcursor continuationtoken continuation
		paginationtoken skiptoken continue marker bookmark cursormark exclusivestartkey after pageafter startingafter startafter afterid`)
	lastIDParams = strings.Fields("startingafter startafter afterid")
	switchParams = strings.Fields("usemarker usecursor usepagination paginate paginated")
	// otherParams show that a list has pages, but not how to turn them.
	otherParams = strings.Fields("searchafter scrollid sinceid maxid endingbefore beforeid range")

	// One of nextFields is there only while more rows follow. The other cursorFields may be on a last page too.
	nextFields   = strings.Fields("nextcursor nextpagetoken nexttoken nextpagecursor nextcontinuationtoken nextmarker lastevaluatedkey")
	cursorFields = slices.Concat(nextFields, strings.Fields("endcursor continuationtoken continuation paginationtoken continue bookmark after lastid cursor"))
	linkFields   = strings.Fields("nexturl nextlink odatanextlink nextpageurl nextpageuri nextpagelink nextrecordsurl nexturi nexthref")
	moreFields   = strings.Fields("hasmore hasnextpage hasnext hasmoreitems more moreresults moreavailable istruncated")
	totalFields  = strings.Fields("totalcount total totalitems totalresults totalelements totalrecords totalentries totalrows totalhits totalsize odatacount")
	// Beside one of moneyFields, a bare total is a price.
	moneyFields = strings.Fields("currency currencycode subtotal tax")
)

var (
	isText    = is(model.String)
	isNumber  = is(model.Int, model.Float)
	isLoose   = is(model.String, model.Int, model.Float, model.Any) // a document's "string or integer" becomes Any
	isCursor  = is(model.String, model.Int, model.Float, model.Any, model.Map, model.Struct, model.List)
	isOpaque  = is(model.String, model.Any)
	positions = slices.Concat(cursorParams, pageParams, offsetParams, otherParams)
)

// pager is what has been found out about how one call pages.
type pager struct {
	*call
	model.Paging
	slots []*slot
	signs []*sign
	taken []*slot // those that the runtime takes over; some are nil
}

func (c *call) inferPage() Rows {
	reply, p := c.Result, &pager{call: c, slots: c.slots()}
	at, row := findRows(reply, c.noun())
	if c.Kind != model.Query {
		return rowsAt(c, at, row)
	}
	unpaged, hasPosition := rowsAt(c, at, row), findSlot(p.slots, isCursor, positions...) != nil
	if row == nil && (hasPosition || p.size() != nil) {
		at, row = findPagedRows(reply, c.noun())
	}
	if row == nil {
		return unpaged
	}
	p.signs = c.signs(at)
	p.More, p.Total = findSign(p.signs, is(model.Bool), moreFields...).where(), p.total().where()
	page := &model.Page{Of: row, Max: defaultMaxRows}
	switch {
	case p.findStyle(at, row):
		p.takeSize(page)
	case hasPosition || p.size() != nil:
		c.Partial = true
		return unpaged // one reply is a part of the list, and a page cut from it would say that there is no more
	default:
		if p.Next = findSign(p.signs, isText, slices.Concat(linkFields, nextFields)...).where(); p.More+p.Total+p.Next != "" {
			p.Style = "none"
		} else if len(at) > 0 {
			return unpaged
		}
	}
	for _, s := range p.taken {
		if s != nil {
			c.takeOver(s)
		}
	}
	if p.Style != "" {
		c.Upstream.Paging = &p.Paging
	}
	page.Default = min(defaultRows, page.Max)
	c.Page, c.Inferred["page"] = page, true
	c.Upstream.Items, c.Result = strings.Join(at, "."), besideRows(reply, at)
	c.Reserve("limit", "cursor")
	c.abridgeRows()
	return Rows{Path: "result.items", Type: row}
}

func (p *pager) size() *slot { return findSlot(p.slots, isLoose, sizeParams...) }

// total returns where the reply counts all rows. A bare count may be that of one page, unless the pages are told of too.
func (p *pager) total() *sign {
	isCount := func(t *model.Type) bool { return isKey(t) || isStruct(t) && t.Field("value") != nil }
	total := findSign(p.signs, isCount, totalFields...)
	if total != nil && total.names[0] == "total" && (tellsOfMoney.MatchString(total.Doc) || findSign(p.signs, isLoose, moneyFields...) != nil) {
		return nil
	}
	if total == nil && findSign(p.signs, isKey, "pages", "totalpages", "previous") != nil {
		return findSign(p.signs, isNumber, "count")
	}
	return total
}

// takeSize has the runtime send the size of a page, if it is free to ask for any from 1 up.
func (p *pager) takeSize(page *model.Page) {
	size := p.size()
	if size == nil || size.Type.Enum() != nil {
		return
	}
	least, most := Bounds(size.Type)
	if least > 1 {
		return
	}
	if most >= 1 {
		page.Max = int(min(most, 1e6))
	}
	if in := p.take(size); p.Param == "" {
		p.In = in
	} else if in != p.In {
		p.SizeIn = size.in
	}
	p.Size = size.name
}

// take has the runtime fill a slot, and returns where it is, as [model.Paging] writes that.
func (p *pager) take(s *slot) (in string) {
	p.taken = append(p.taken, s)
	isName := p.Style == "cursor" && p.Param == s.name
	if s.in == "body" && p.Upstream.Encoding == "json" && isText(s.Type) && !isName {
		p.Quoted = append(p.Quoted, s.name)
	}
	if s.in == "query" {
		return ""
	}
	return s.in
}

// Bounds returns the least and the most that a number may be, or -1 for an end that is open.
func Bounds(t *model.Type) (least, most float64) {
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
