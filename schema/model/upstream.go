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

// Upstream is a spec's generated handler that makes an HTTP request.
type Upstream struct {
	Route
	Params      []Param // one for each argument but the runtime's own
	Encoding    string  // of the body: json, form, multipart or raw; "" when there is none
	ContentType string  // "" for the encoding's own
	Accept      string
	Auth        *Auth   // nil for the service's
	Items       string  // where a page's rows are in the reply, dotted; "" for the reply itself
	Paging      *Paging // nil when one reply holds every row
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
