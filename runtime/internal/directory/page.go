package directory

import (
	"strings"
	"unicode"

	"github.com/waymark/waymark/runtime/internal/generic"
	"github.com/waymark/waymark/runtime/internal/manifest"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/wire"
)

// These size a page of a search by words, on a lean surface or one with entities, when the caller gives no limit.
const (
	pageBytes      = 4000 // what the whole envelope should take at most
	shortPageBytes = 1600 // the same for a query that names one call, on a lean surface
	frameBytes     = 900  // what it takes beside its rows and the query, which the offer of the next page repeats
	pagerBytes     = 230  // of those, what the cursor, that offer and the members around the rows take
	fewestRows     = 3    // these are given however large they are
	fewestLeanRows = 5    // the same on a lean surface, where rows are smaller
	taskRows       = 30   // the most for a task
	taskWords      = 4    // a query with fewer words names one call rather than a task
)

// These size what a row tells on a lean surface.
const (
	signatureBytes  = 330
	returnsBytes    = 200
	rowSummaryBytes = 80
)

// rowsThatFit returns how many of some rows make a page. A short query gets at most the usual number.
func rowsThatFit(query string, rows []generic.Row, room, fewest, usual int) int {
	most := taskRows
	if len(strings.Fields(query)) < taskWords {
		most = usual
	}
	for i, row := range rows[:min(len(rows), most)] {
		data, _ := wire.Marshal(row.Encode) // a row holds only strings and flags
		if room -= len(data) + len(","); room < 0 {
			return max(i, fewest)
		}
	}
	return most
}

// roomForRows returns the bytes that the rows of a page may take beside the rest of an answer.
func (d *Directory) roomForRows(asker Asker, query string, rest Answer) int {
	if !asker.Lean {
		return pageBytes - frameBytes - len(query)
	}
	room := pageBytes
	if namesOneCall(query) {
		room = shortPageBytes
	}
	return room - asker.Frame(rest) - pagerBytes - len(d.surface.Name) - len(query)
}

// namesOneCall reports whether a query reads as the title of a call, such as "add a label to an issue".
// A task has more words of substance, asks a question, or names a particular thing.
func namesOneCall(query string) bool {
	const slightBytes = 3 // a word that is no longer is mostly an article or a preposition
	words, weighty := strings.Fields(query), 0
	for i, word := range words {
		if len(word) > slightBytes {
			weighty++
		}
		if len(words) >= taskWords && (strings.ContainsAny(word, `?"`) || i > 0 && strings.ContainsFunc(word, unicode.IsUpper)) {
			return false
		}
	}
	return weighty <= taskWords
}

// found returns the rows of a search by words. On a lean surface, the first tells enough to call it, and the others less than usual.
func (c *contents) found(asker Asker, query string, specs []*manifest.Spec) []generic.Row {
	all := rows(specs, asker)
	if !asker.Lean || len(all) == 0 {
		return all
	}
	for i, row := range all {
		all[i] = leanRow(row)
		for argument, sources := range row.From {
			if i > 0 && namesOneCall(query) { // whoever wants one call is not planning a way
				row.From[argument] = sources[:1]
			}
		}
	}
	all[0].Args, all[0].Returns = new(c.signature(specs[0], signatureBytes)), new(c.returns(specs[0], returnsBytes))
	return all
}

// leanRow drops what does not help to choose a call or to make it.
func leanRow(row generic.Row) generic.Row {
	row.Summary, row.Group, row.Entry = unlessZero(phrase.Shorten(orZero(row.Summary), rowSummaryBytes)), nil, nil
	return row
}

// Signature tells the arguments of a listed spec in one line, or gives "" if the manifest cannot be read.
func (d *Directory) Signature(id string) string {
	c, err := d.contents()
	if err != nil {
		return ""
	}
	return c.signature(c.Spec(id), signatureBytes)
}
