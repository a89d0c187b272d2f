package model

// Service is the existing HTTP API that a surface's upstream specs call.
type Service struct {
	URL     string // where its makers serve it; only ever shown
	Auth    Auth
	Headers [][2]string // sent with every request
}

// Auth says how a token is sent.
type Auth struct {
	Scheme string // bearer, basic, header, query, cookie or none
	Name   string // of the header, query parameter or cookie
	Prefix string
}

// Param says where an argument goes in a request.
type Param struct {
	Arg     string
	Name    string // in the request
	In      string // path, query, header, cookie, body (a member of it) or whole (the body itself)
	Style   string
	Explode bool
}

// Paging says how an upstream API pages.
type Paging struct {
	Style string // cursor, page, offset or link
	Param string // the query parameter that holds the cursor, the page or the offset
	Size  string // the one that holds the page's size, if any
	First int    // the number of the first page
	Next  string // where the reply has the next cursor or link, dotted
	More  string // where it says whether more rows follow
	Total string // where it counts all rows
}
