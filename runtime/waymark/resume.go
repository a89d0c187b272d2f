package waymark

import "github.com/waymark/waymark/runtime/internal/phrase"

var forSamePage = phrase.Phrase{En: "to ask for this page again, and go on from it", Zh: "想重试这一页并继续翻页时"}

// offerToResume gives the refusal of an interrupted list the moves from which the list goes on.
func (c *Call) offerToResume() {
	if c.report == nil || !c.report.Interrupted {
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
