// Package listing holds what package upstream tells the call pipeline about a
// list that it could not read to its end.
package listing

import "errors"

// Incomplete is the member of a last page's result that says that the list has,
// or may have, rows that no page gave. It is an object, whose member Missing is
// the number of those rows, or null if that is not known.
const (
	Incomplete = "incomplete_list"
	Missing    = "missing"
)

// ErrInterrupted is joined to the refusal of a page that may be asked for again.
var ErrInterrupted = errors.New("the list was interrupted")
