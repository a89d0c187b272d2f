// Package parts cuts a JSON value that is too long for one answer into parts
// which together hold all of it, each byte once.
//
// A part is a list of pieces. The first piece of the first part is the value
// with its longest texts, lists and maps cut short. Every other piece names a
// place in what came before, and holds what is to be added at its end.
//
// Nothing is kept between two parts. Each is cut from the value as it then is,
// at a bookmark that the part before it gave.
package parts

import (
	"errors"
	"strconv"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// maxDepth is as deep as any result nests.
const maxDepth = 1000

// The reasons for which a bookmark is refused.
var (
	ErrBookmark = errors.New("the bookmark is damaged")
	ErrChanged  = errors.New("what is left to read has changed")
)

// Part is one part of a value.
type Part struct {
	JSON    []byte // an object with the members number, last, pieces, cut and perhaps changed
	Number  int    // from 1
	Cuts    []Cut
	Next    string // the bookmark of the following part; "" after the last
	Changed bool   // the value has changed since the first part, but only in what was already read
}

// Unit is what the length of a text, a list or a map is counted in.
type Unit string

// The units. A character is a Unicode code point.
const (
	Characters Unit = "characters"
	Items      Unit = "items"
	Members    Unit = "members"
)

// Cut is a text, a list or a map that a part breaks off.
type Cut struct {
	At          string // a JSON Pointer into the whole value
	Unit        Unit
	Read, Total int // Read counts the earlier parts too
}

// Reader cuts one part of a value.
type Reader struct {
	root    jsontree.Node
	mark    bookmark
	changed bool
	digests map[string][]byte // of each rest's content and place, by its route
}

// Open prepares to cut the part of value that starts at a bookmark, or the first for "".
func Open(value []byte, at string) (*Reader, error) {
	root, err := jsontree.Scan(jsontree.View(value), maxDepth)
	if err != nil {
		return nil, err
	}
	whole := digestOf(value)
	r := &Reader{root: root, mark: bookmark{number: 1, whole: whole}, digests: map[string][]byte{}}
	if at == "" {
		return r, nil
	}
	if r.mark, err = readBookmark(at); err != nil {
		return nil, err
	}
	if r.changed = r.mark.whole != whole; r.digest(r.mark.rests) != r.mark.unread {
		return nil, ErrChanged
	}
	return r, nil
}

// Cut returns the part in at most room bytes. It reports false if nothing fits:
// a number, and the name of a member, are never cut.
func (r *Reader) Cut(room int) (Part, bool) {
	const frame = len(`{"number":1000000000,"last":false,"changed":true,"pieces":[],"cut":[]}`)
	c, rests := &cutter{room: room - frame}, r.mark.rests
	if r.mark.number == 1 {
		var outlined bool
		if rests, outlined = c.outline(place{node: &r.root}); !outlined {
			rests = c.proceed(r, []rest{{from: []int{0}}})
		}
	} else {
		rests = c.proceed(r, rests)
	}
	if c.count == 0 {
		return Part{}, false
	}
	part := Part{Number: r.mark.number, Cuts: c.cuts, Changed: r.changed}
	if len(rests) > 0 {
		part.Next = bookmark{number: part.Number + 1, whole: r.mark.whole, unread: r.digest(rests), rests: rests}.String()
	}
	part.JSON = part.encode(c.pieces)
	return part, true
}

func (p *Part) encode(pieces []byte) []byte {
	buf := strconv.AppendInt([]byte(`{"number":`), int64(p.Number), 10)
	buf = strconv.AppendBool(append(buf, `,"last":`...), p.Next == "")
	if p.Changed {
		buf = append(buf, `,"changed":true`...)
	}
	buf = append(buf, `,"cut":[`...)
	for i, cut := range p.Cuts {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf = cut.appendJSON(buf)
	}
	return append(append(append(buf, `],"pieces":[`...), pieces...), "]}"...)
}

func (c Cut) appendJSON(buf []byte) []byte {
	buf = jsontree.AppendString(append(buf, `{"at":`...), c.At)
	buf = jsontree.AppendString(append(buf, `,"unit":`...), string(c.Unit))
	buf = strconv.AppendInt(append(buf, `,"read":`...), int64(c.Read), 10)
	return append(strconv.AppendInt(append(buf, `,"total":`...), int64(c.Total), 10), '}')
}
