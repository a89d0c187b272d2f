package paging_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/sketch"
)

var (
	object, array, op = sketch.Object, sketch.Array, sketch.Op
	surface, names    = sketch.Surface, sketch.Names

	pet  = object("id", "integer", "name", "string")
	pets = array(pet)
)

// paging writes how a spec pages as key=value, and then its own arguments.
func paging(s *model.Spec) string {
	if s.Page == nil && s.Say != nil {
		return "a part | " + names(s.Args)
	}
	if s.Page == nil {
		return "no page | " + names(s.Args)
	}
	u := s.Handler.(*model.Upstream)
	pairs := []string{"items", u.Items}
	if p := u.Paging; p != nil {
		if pairs = append(append(pairs, p.Texts()...), "quoted", strings.Join(p.Quoted, ",")); p.First == 0 {
			pairs = append(pairs, "first", "0")
		}
	}
	for _, c := range u.Constants {
		pairs = append(pairs, c.Name, string(c.Value))
	}
	if s.Page.Max != 100 {
		pairs = append(pairs, "max", fmt.Sprint(s.Page.Max))
	}
	var told []string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			told = append(told, pair[0]+"="+pair[1])
		}
	}
	return strings.TrimSpace(strings.Join(told, " ") + " | " + strings.TrimSuffix(names(s.Args), "limit cursor"))
}

func TestPaging(t *testing.T) {
	const text, whole, flag = "string", "integer", "boolean"
	get := func(reply string, params ...string) sketch.Operation { return op("a", "GET /pets", reply, params...) }
	post := func(body, reply string, params ...string) sketch.Operation {
		o := op("searchPets", "POST /pets/search", reply, params...)
		o.Body = body
		return o
	}
	header := func(name string) string { return "headers: {" + name + ": {schema: {type: string}}}" }
	for name, c := range map[string]struct {
		op   sketch.Operation
		want string
	}{
		"page":           {get(pets, "page integer", "per_page {type: integer, maximum: 10}"), "style=page param=page size=per_page max=10 |"},
		"from zero":      {get(object("content", pets, "totalElements", whole), "page {type: integer, default: 0}", "size integer"), "items=content style=page param=page size=size total=totalElements first=0 |"},
		"a least size":   {get(pets, "page integer", "count {type: integer, minimum: 10}"), "style=page param=page | count"},
		"offset":         {get(object("data", object("pets", pets, "total", whole)), "offset integer", "limit integer", "q string"), "items=data.pets style=offset param=offset size=limit total=data.total | q"},
		"text offset":    {get(object("pets", pets, "offset", text, "total", text), "offset string"), "items=pets style=offset param=offset total=total |"},
		"offset needed":  {get(pets, "offset! integer"), "style=offset param=offset start=0 |"},
		"offset from 1":  {get(object("schemas", array(text), "Resources", pets, "totalResults", whole, "itemsPerPage", whole), "startIndex integer", "count integer"), "items=Resources style=offset param=startIndex size=count start=1 total=totalResults |"},
		"opaque offset":  {get(object("records", pets, "offset", text), "offset string"), "items=records style=cursor param=offset next=offset |"},
		"nested offset":  {get(object("data", pets, "next_page", object("offset", text, "uri", text)), "offset string"), "items=data style=cursor param=offset next=next_page.offset |"},
		"token":          {get(object("pets", pets, "nextPageToken", text), "pageToken string", "pageSize integer"), "items=pets style=cursor param=pageToken size=pageSize next=nextPageToken |"},
		"nested":         {get(object("members", pets, "response_metadata", object("next_cursor", text)), "cursor string"), "items=members style=cursor param=cursor next=response_metadata.next_cursor |"},
		"nested twice":   {get(object("results", pets, "paging", object("prev", object("after", text), "next", object("after", text))), "after string"), "items=results style=cursor param=after next=paging.next.after |"},
		"continue":       {get(object("items", pets, "metadata", object("continue", text)), "continue string", "limit integer"), "items=items style=cursor param=continue size=limit next=metadata.continue |"},
		"any name":       {get(object("entries", pets, "next_stream_position", text), "stream_position string"), "items=entries style=cursor param=stream_position next=next_stream_position |"},
		"a first cursor": {get(object("docs", pets, "nextCursorMark", text), "cursorMark {type: string, default: '*'}"), "items=docs style=cursor param=cursorMark start=* next=nextCursorMark |"},
		"last id":        {get(object("data", pets, "has_more", flag), "starting_after string"), "items=data style=cursor param=starting_after next=data.-1.id more=has_more |"},
		"page text":      {get(object("data", pets, "next_page", text), "page string"), "items=data style=cursor param=page next=next_page |"},
		"next URL":       {get(object("results", pets, "next", text, "previous", text, "count", whole), "cursor string"), "items=results style=link next=next total=count |"},
		"nested URL":     {get(object("_embedded", object("pets", pets), "_links", object("self", object("href", text), "next", object("href", text)))), "items=_embedded.pets style=link next=_links.next.href |"},
		"dotted URL":     {get(object("value", pets, "@odata.nextLink", text), "$top integer"), "items=value style=link size=$top next=@odata.nextLink |"},
		"link header":    {get(pets, "since integer").With(header("Link")), "style=link | since"},
		"total header":   {get(pets, "page integer").With(header("X-Total-Count")), "style=page param=page total=header:X-Total-Count |"},
		"in headers":     {get(pets, "X-Ms-Continuation string", "limit integer").With(header("x-ms-continuation")), "style=cursor in=header param=X-Ms-Continuation size=limit sizeIn=query next=header:x-ms-continuation |"},
		"opt-in, offset": {get(object("entries", pets, "next_marker", text), "offset integer", "marker string", "usemarker boolean"), "items=entries style=offset param=offset |"},
		"opt-in":         {get(object("entries", pets, "next_marker", text), "marker string", "usemarker boolean"), "items=entries style=cursor param=marker next=next_marker usemarker=true |"},
		"deep wrapper":   {get(object("ListResponse", object("Outcome", object("Pets", pets, "NextToken", text))), "NextToken string"), "items=ListResponse.Outcome.Pets style=cursor param=NextToken next=ListResponse.Outcome.NextToken |"},
		"with an id":     {get(object("id", whole, "results", pets, "total_results", whole), "page integer"), "items=results style=page param=page total=total_results |"},
		"in a body":      {post(object("q", text, "offset", whole, "limit", whole), pets), "style=offset in=body param=offset size=limit | q"},
		"deep in a body": {post(object("pagination", object("page", whole, "size", text), "range", object("offset", whole)), pets), "style=page in=body param=pagination.page size=pagination.size quoted=pagination.size | range"},
		"from and size":  {post(object("from", whole, "size", whole), object("hits", object("hits", pets, "total", object("value", whole)))), "items=hits.hits style=offset in=body param=from size=size total=hits.total |"},
		"a key":          {post(object("ExclusiveStartKey", "object", "Limit", whole), object("Items", pets, "LastEvaluatedKey", "object")), "items=Items style=cursor in=body param=ExclusiveStartKey size=Limit next=LastEvaluatedKey |"},
		"local":          {get(pets, "q string"), "| q"},
		"only a total":   {get(object("entries", pets, "total_count", whole)), "items=entries style=none total=total_count |"},
		"a price":        {get(object("entries", pets, "total", whole, "currency", text)), "no page | "},
		"only a size":    {get(pets, "limit integer"), "a part | limit"},
		"undriven":       {get(pets, "cursor string", "limit integer"), "a part | cursor limit"},
		"undriven body":  {post(object("search_after", array(text)), pets), "a part | search_after"},
		"a thing":        {get(object("id", whole, "items", pets), "page integer"), "no page | page"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := paging(surface(t, c.op).Specs[0]); got != c.want {
				t.Errorf("got\n\t%s\nwant\n\t%s", got, c.want)
			}
		})
	}
}
