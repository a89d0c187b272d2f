package explore

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/waymark/waymark/runtime/explore/internal/sample"
	"github.com/waymark/waymark/runtime/internal/harness/probe"
	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// A query is walked in small pages and in large ones, for about as many rows.
const (
	smallPage, smallPages = 2, 7
	largePage, largePages = 7, 2
	pagingsPerTarget      = 2
)

func rowsOf(answer *probe.Answer) []jsontree.Node {
	return answer.JSON.Get("result").Get("items").Children()
}

// hasMore reports whether an answer is a page, and not the last.
func hasMore(answer *probe.Answer) bool {
	result := answer.JSON.Get("result")
	return result.Get("items") != nil && result.Get("nextCursor") != nil && result.Get("has_more").Scalar() == "true"
}

// continuation returns the call for the page after an answer's, or nil.
func continuation(c *call, answer *probe.Answer) *call {
	for _, a := range slices.Backward(answer.JSON.Get("affordances").Children()) {
		if next := offeredCall(c.tool, &a, c); a.Get("tool").Scalar() == c.tool.name && next.target() == c.target() && next.cursor() != "" {
			return next
		}
	}
	return nil
}

func limited(c *call, limit int) *call {
	return c.with("limit", jsontree.Node{Kind: jsontree.Number, Text: strconv.Itoa(limit)})
}

// planPaging queues a check of a query whose first page shows that it has rows enough for two.
func (e *explorer) planPaging(c *call, answer *probe.Answer) {
	v, rows := e.visit(c.target()), len(rowsOf(answer))
	paged := answer.JSON.Get("result").Get("nextCursor") != nil && (c.tool.generic || sample.Property(c.tool.input, "limit") != nil)
	if !paged || !c.read || c.cursor() != "" || rows < 2 && !hasMore(answer) || v.pagings == pagingsPerTarget {
		return
	}
	v.pagings++
	e.pagings.push(limited(c, min(smallPage, max(1, rows-1))))
}

// walk is the rows of a query's first pages.
type walk struct {
	limit string
	rows  []string // each by its id, if it has one
	pages []*call  // for each row, the call that gave it
	last  *call
	ended bool
}

// walk follows a query's continuations. It returns nil if that breaks off.
func (e *explorer) walk(ctx context.Context, c *call, pages int) *walk {
	w, cursors := &walk{limit: c.own().Get("limit").Scalar()}, map[string]bool{}
	for range pages {
		answer := e.send(ctx, c)
		if answer == nil || !answer.OK {
			e.notes = append(e.notes, fmt.Sprintf("the pages of %s were not compared: the walk broke off", c.target()))
			return nil
		}
		for _, row := range rowsOf(answer) {
			if id := row.Get("id"); id != nil {
				row = jsontree.Node{Kind: jsontree.Object, Items: []jsontree.Node{*id}}
			}
			w.rows, w.pages = append(w.rows, canonical(&row)), append(w.pages, c)
		}
		if w.last, w.ended = c, !hasMore(answer); w.ended {
			break
		}
		next := continuation(c, answer)
		if next == nil || !next.read {
			return nil
		}
		if cursors[next.cursor()] {
			e.fail(cursorRepeats, c, "", "the page offers a cursor that was already used, so paging never ends")
			return nil
		}
		cursors[next.cursor()], c = true, next
	}
	return w
}

// checkPaging walks a query with two page sizes, with no other call between, and compares the rows.
func (e *explorer) checkPaging(ctx context.Context, c *call) {
	small := e.walk(ctx, c, smallPages)
	if small == nil {
		return
	}
	wide := limited(c, largePage)
	wide.madeUp = c.madeUp
	large := e.walk(ctx, wide, largePages)
	if large == nil {
		return
	}
	i := 0
	for i < len(small.rows) && i < len(large.rows) && small.rows[i] == large.rows[i] {
		i++
	}
	moreSmall, moreLarge := i < len(small.rows), i < len(large.rows)
	if !moreSmall && (!small.ended || !moreLarge) || !moreLarge && !large.ended {
		return
	}
	// Someone else may have written meanwhile, so the difference counts only if it comes again.
	switch again := e.walk(ctx, c, smallPages); {
	case again == nil:
	case !slices.Equal(again.rows, small.rows):
		e.notes = append(e.notes, fmt.Sprintf("the pages of %s were not compared: its rows change from call to call", c.target()))
	default:
		e.blame(small, large, i)
	}
}

// blame reports two walks that first differ at row i.
func (e *explorer) blame(small, large *walk, i int) {
	for _, w := range []*walk{small, large} {
		if i < len(w.rows) && slices.Contains(w.rows[:i], w.rows[i]) {
			e.fail(rowsRepeat, w.pages[i], "", fmt.Sprintf("with limit %s, row %.200s comes twice", w.limit, w.rows[i]))
			return
		}
	}
	lacks, has := small, large
	if i == len(large.rows) {
		lacks, has = large, small
	}
	at := lacks.last
	if i < len(lacks.pages) {
		at = lacks.pages[i]
	}
	e.fail(rowsLost, at, "", fmt.Sprintf("row %d is %.200s with limit %s, but with limit %s it is missing or out of place", i+1, has.rows[i], has.limit, lacks.limit))
}
