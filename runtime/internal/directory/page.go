package directory

import (
	"strings"

	"github.com/waymark/waymark/runtime/internal/manifest"
	"github.com/waymark/waymark/runtime/wire"
)

// These size a page of a search by words, on a surface with entities, when the caller gives no limit.
const (
	pageBytes  = 4000 // what the whole envelope should take at most
	frameBytes = 900  // what it takes beside its rows and the query, which the offer of the next page repeats
	fewestRows = 3    // these are given however large they are
	taskRows   = 30   // the most for a task
	taskWords  = 4    // a query with fewer words names one call rather than a task
)

// rowsThatFit returns how many of some matches make a page. A short query gets at most the usual number.
func rowsThatFit(asker Asker, query string, matches []*manifest.Spec, usual int) int {
	most := taskRows
	if len(strings.Fields(query)) < taskWords {
		most = usual
	}
	room := pageBytes - frameBytes - len(query)
	for i, row := range rows(matches[:min(len(matches), most)], asker) {
		data, _ := wire.Marshal(row.Encode) // a row holds only strings and flags
		if room -= len(data) + len(","); room < 0 {
			return max(i, fewestRows)
		}
	}
	return most
}
