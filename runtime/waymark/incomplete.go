package waymark

import (
	"errors"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/listing"
	"github.com/waymark/waymark/runtime/internal/phrase"
)

var (
	rowsAreMissing = phrase.Phrase{
		En: "The list is incomplete: the upstream API did not give %s of the rows that it counts.",
		Zh: "列表不完整：按上游接口给出的总数，还缺 %s 行。",
	}
	rowsMayBeMissing = phrase.Phrase{
		En: "The list may be incomplete: the upstream API may have more rows, and gives no way to read them.",
		Zh: "列表可能不完整：上游接口可能还有更多行，但无法继续读取。",
	}
	forSamePage = phrase.Phrase{En: "to ask for this page again, and go on from it", Zh: "想重试这一页并继续翻页时"}
)

// noteMissingRows words the mark, if a page's result has it, of a list that ends although it is not complete.
func (c *Call) noteMissingRows(result *jsontree.Node) {
	switch missing := result.Get(listing.Incomplete).Get(listing.Missing); {
	case missing == nil:
	case missing.Kind == jsontree.Number:
		c.page.lacks = rowsAreMissing.In(c.sentence.Lang, missing.Text)
	default:
		c.page.lacks = rowsMayBeMissing.In(c.sentence.Lang)
	}
}

// offerToResume gives the refusal of an interrupted list the moves from which the list goes on.
func (c *Call) offerToResume(err error) {
	if !errors.Is(err, listing.ErrInterrupted) {
		return
	}
	c.wayOut = func() {
		c.offerPage(forSamePage, c.pageQuery(), c.page.cursor)
		if c.page.cursor != "" { // the API's own cursor may have expired
			c.offerPage(forFirstPage, c.pageQuery(), "")
		}
	}
	c.wayOut() // an error that the spec declares keeps the moves made so far, and calls no wayOut
}
