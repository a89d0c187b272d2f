package upstream

import (
	"cmp"
	"encoding/json"
	"errors"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/waymark"
)

type paging struct {
	Style, Param, Size string
	First              int
	Next, More, Total  string
}

// position is a row of one of the API's pages. Our pages need not match those,
// since a caller may change the limit and the budget may lower it.
type position struct {
	At   string `json:"a,omitempty"` // the API's cursor, page, offset or link; "" for its first page
	Size int    `json:"s"`           // asked of the API, the same for every page
	Skip int    `json:"k,omitempty"` // rows of that page already given
	Seen int    `json:"n,omitempty"` // rows of the pages before it
	Was  uint64 `json:"w,omitempty"` // the fingerprint of the page before it

	// Grows is for an API that ignores the page it is asked for: its first page
	// is asked for again, longer each time.
	Grows bool `json:"g,omitempty"`
}

func fingerprint(rows []jsontree.Node) uint64 {
	hash := fnv.New64a()
	hash.Write((&jsontree.Node{Kind: jsontree.List, Items: rows}).Append(nil))
	return hash.Sum64()
}

// grown returns the position after the first seen rows, with room to tell whether more than limit follow.
func grown(seen, limit int) position {
	return position{Size: seen + limit + 1, Skip: seen, Grows: true}
}

// pastTheEnd reports a refusal that an API may give for a page that it does not have.
func pastTheEnd(err error) bool {
	return errors.Is(err, waymark.NotFound) || errors.Is(err, waymark.InvalidArgument)
}

func (k *call) page(first request) (json.RawMessage, error) {
	limit, _ := strconv.Atoi(k.args.Get("limit").Text)
	pos := position{Size: limit}
	if cursor := k.args.Get("cursor"); cursor != nil {
		if json.Unmarshal([]byte(cursor.Text), &pos) != nil || pos.Size < 1 || pos.Skip < 0 {
			return nil, waymark.InvalidArgument
		}
	}
	pos, r, all, err := k.read(first, pos, limit)
	if err != nil {
		return nil, err
	}
	rows := all[min(pos.Skip, len(all)):]
	next, more := pos, len(rows) > limit
	if more {
		rows, next.Skip = rows[:limit], pos.Skip+limit
	} else if next, more, err = k.following(first, pos, r, all); err != nil {
		return nil, err
	}
	if k.args.Get("view").Str() == "brief" {
		for i := range rows {
			rows[i].Items = slices.DeleteFunc(rows[i].Items, func(m jsontree.Node) bool { return slices.Contains(k.FullOnly, m.Key) })
		}
	}
	result := jsontree.Node{Kind: jsontree.Object}
	result.Set("items", jsontree.Node{Kind: jsontree.List, Items: rows})
	result.Items = append(result.Items, k.besideRows(&r.value)...)
	if more {
		cursor, _ := json.Marshal(next) // it holds only strings and numbers
		result.Set("nextCursor", str(string(cursor)))
	}
	return result.Append(nil), nil
}

// read returns the API's page at pos, and never the page before it again. It may move pos to do so.
func (k *call) read(first request, pos position, limit int) (position, *reply, []jsontree.Node, error) {
	if pos.Grows {
		pos = grown(pos.Skip, limit)
	}
	r, rows, err := k.fetch(first, pos)
	switch {
	case pos.Was != 0 && pos.Skip == 0 && errors.Is(err, waymark.NotFound):
		return pos, &reply{}, nil, nil
	case err != nil || pos.Was == 0 || pos.Was != fingerprint(rows):
		return pos, r, rows, err
	case pos.Seen == pos.Size && k.Paging.Size != "":
		return k.read(first, grown(pos.Seen, limit), limit)
	}
	return pos, r, nil, nil // past its last page, it gives that one again
}

// besideRows returns the members of a reply other than its rows. One whose name a page uses gets "upstream_" before it.
func (k *call) besideRows(value *jsontree.Node) []jsontree.Node {
	if value.Kind != jsontree.Object {
		if value.Kind == jsontree.List || value.Kind == jsontree.Null {
			return nil
		}
		return []jsontree.Node{{Kind: value.Kind, Key: "upstream_reply", Text: value.Text}}
	}
	if rows := at(value, k.Items); rows != nil && rows != value && (rows.Kind == jsontree.List || rows.Kind == jsontree.Null) {
		at(value, strings.TrimSuffix(strings.TrimSuffix(k.Items, rows.Key), ".")).Remove(rows.Key)
	}
	for i, member := range value.Items {
		if slices.Contains([]string{"items", "has_more", "nextCursor"}, member.Key) {
			value.Items[i].Key = "upstream_" + member.Key
		}
	}
	return value.Items
}

// fetch returns one of the API's pages, and its rows.
func (k *call) fetch(req request, pos position) (*reply, []jsontree.Node, error) {
	p := k.Paging
	if p.Size != "" {
		req.query = with(req.query, p.Size, strconv.Itoa(pos.Size))
	}
	switch {
	case p.Style == "link" && pos.At != "":
		path, query, _ := strings.Cut(pos.At, "?")
		req.path, req.query = cmp.Or(path, req.path), split(query)
	case pos.At != "":
		req.query = with(req.query, p.Param, pos.At)
	case p.Style == "page": // some APIs page only when they are asked for a page
		req.query = with(req.query, p.Param, strconv.Itoa(p.First))
	}
	r, err := k.send(req)
	if err != nil {
		return nil, nil, err
	}
	if r.value, err = jsontree.Parse(jsontree.View(r.value.JSON()), maxDepth); err != nil {
		return nil, nil, err
	}
	if rows := at(&r.value, k.Items); rows != nil && rows.Kind == jsontree.List {
		return r, rows.Items, nil
	}
	if r.value.Kind == jsontree.List {
		return r, r.value.Items, nil
	}
	return r, nil, nil
}

// following returns the API's page after the one at pos, if there is one.
func (k *call) following(first request, pos position, r *reply, rows []jsontree.Node) (next position, more bool, err error) {
	p := k.Paging
	if pos.Grows {
		return pos, false, nil
	}
	next = position{Size: pos.Size, Seen: pos.Seen + len(rows)}
	told := func(path string) string {
		if n := at(&r.value, path); path != "" && n != nil && (path == p.More || n.Kind != jsontree.Bool) {
			return text(n)
		}
		return ""
	}
	switch p.Style {
	case "cursor":
		next.At = told(p.Next)
	case "link":
		next.At = k.within(r, cmp.Or(told(p.Next), link(r.header, "next")))
	case "page":
		number, _ := strconv.Atoi(cmp.Or(pos.At, strconv.Itoa(p.First)))
		next.At = strconv.Itoa(number + 1)
	case "offset":
		next.At = strconv.Itoa(next.Seen)
	}
	if next.At == "" || next.At == pos.At || told(p.More) == "false" {
		return next, false, nil
	}
	if named := p.Style == "cursor" || p.Style == "link"; named || len(rows) == 0 {
		return next, named, nil
	}
	next.Was = fingerprint(rows)
	switch total, err := strconv.Atoi(told(p.Total)); {
	case told(p.More) == "true", link(r.header, "next") != "":
		return next, true, nil
	case link(r.header, "prev") != "":
		return next, false, nil
	case err == nil:
		return next, next.Seen < total, nil
	case pos.At != "" && p.Size != "" && len(rows) == pos.Size:
		return next, true, nil
	}
	// A short page may be the API's own cap, and a first one may be all there is for
	// any number. Only the page after it can tell.
	next, _, after, err := k.read(first, next, 1)
	if pastTheEnd(err) {
		return next, false, nil
	}
	return next, len(after) > next.Skip, err
}

// within returns a link as a path and a query of our own origin, without the
// token. Of a link to another origin, as an API behind a proxy gives, only the query is kept, if it has one.
func (k *call) within(r *reply, address string) string {
	target, err := r.from.Parse(address)
	if address == "" || err != nil {
		return ""
	}
	query := k.withoutCredentials(split(target.RawQuery))
	if !sameOrigin(target, k.base) && len(query) > 0 {
		return "?" + join(query, "&")
	}
	return target.EscapedPath() + "?" + join(query, "&")
}
