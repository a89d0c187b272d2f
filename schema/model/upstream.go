package model

import "slices"

// Service is the existing HTTP API that a surface's upstream specs call.
type Service struct {
	URL      string      // where its makers serve it; it is shown in documents, and an environment variable says where requests go
	Auth     []Auth      // all are sent
	Headers  [][2]string // the name and value of each header that is sent with every request
	Settings []Setting
}

// Param says where an argument goes in a request.
type Param struct {
	Arg     string // the argument's name in the spec
	Name    string // its name in the request
	In      string // path, query, header, cookie, body (a member of it) or whole (the body itself)
	Style   string // how the value is written: one of OpenAPI's styles, or another that docs/upstream-requests.md lists
	Explode bool   // as in OpenAPI: each item of a list or struct is written as a parameter of its own

	AllowReserved bool   // as in OpenAPI: the reserved characters of a URL are not escaped
	ContentType   string // the media type of a part of a multipart body; "" means the usual one
}

// Constant is a value that every request of a spec holds, and that no caller gives. Its Arg is its key in params.
type Constant struct {
	Param
	Value   JSON
	Setting string // the id of the [Setting] that gives the value, if Value is ""
}

// Sent returns where each value of a request goes: the arguments, and then the constants.
func (u *Upstream) Sent() []Param {
	sent := slices.Clone(u.Params)
	for _, c := range u.Constants {
		sent = append(sent, c.Param)
	}
	return sent
}

// Paging says how an upstream API divides its rows into pages.
// A place in a reply is a dotted path, or "header:" and the name of a header.
type Paging struct {
	Style  string   // cursor, page, offset, link or none
	Param  string   // the parameter that holds the cursor, the page or the offset
	Size   string   // the parameter that holds the page's size, or ""
	In     string   // where those two are sent: header, body, or "" for the query
	SizeIn string   // where Size is sent, or "" if it goes with Param
	Quoted []string // those of the two that a JSON body takes as strings
	First  int      // the number of the first page
	Start  string   // the cursor or offset that is sent for the first page, or ""
	Next   string   // the place of the next cursor or link
	More   string   // the place of the flag that says whether more rows follow
	Total  string   // the place of the count of all rows
}

// Texts returns, in turn, the key and the value of each field that the language writes as text.
func (p *Paging) Texts() []string {
	return []string{
		"style", p.Style, "in", p.In, "param", p.Param, "size", p.Size, "sizeIn", p.SizeIn,
		"start", p.Start, "next", p.Next, "more", p.More, "total", p.Total,
	}
}
