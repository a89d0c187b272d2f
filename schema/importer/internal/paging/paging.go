// Package paging infers which replies of an imported API are pages of a list, and how to turn them.
package paging

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/model"
)

// call is an operation whose paging is being inferred.
type call struct{ *draft.Operation }

// Rows is the list that a reply is about. It is the zero value for a reply that is about none.
type Rows struct {
	Path string      // of the list in an answer
	Type *model.Type // of one row
}

// Infer gives a query that lists a page, and returns the rows of any operation's reply.
func Infer(op *draft.Operation) Rows {
	c := &call{op}
	rows := c.inferPage()
	if u := c.Upstream; c.Page != nil { // the page's cursor stands for a Link header
		u.ReplyHeaders = slices.DeleteFunc(u.ReplyHeaders, func(h string) bool { return strings.EqualFold(h, "Link") })
	}
	return rows
}
