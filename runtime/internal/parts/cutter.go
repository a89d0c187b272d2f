package parts

import (
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// A cutter writes the pieces of one part. Its methods that take an end stop
// before the bytes spent on the part pass it. Those that return a stop give the
// from of what they left unwritten, or nil.
type cutter struct {
	room   int
	pieces []byte
	count  int // of the pieces that are complete
	cuts   []Cut
	noted  int // the bytes that cuts will take

	// An outline goes on after what it cuts, so that the short members that follow
	// a long one are seen at once. Any other piece ends at its first cut.
	outlining bool
	rests     []rest // what the outline has cut
}

func (c *cutter) spent() int { return len(c.pieces) + c.noted }

// outline writes the whole value as one piece, with its longest contents cut.
func (c *cutter) outline(root place) (rests []rest, ok bool) {
	c.outlining = true
	_, ok = c.piece(root, 0)
	c.outlining = false
	return c.rests, ok
}

// proceed writes rests in their order until the part is full, and returns those that remain.
func (c *cutter) proceed(r *Reader, rests []rest) []rest {
	for i, unread := range rests {
		if stop := c.resume(r.find(unread.route), unread.from); stop != nil {
			return append([]rest{{unread.route, stop}}, rests[i+1:]...)
		}
	}
	return nil
}

// resume finishes the item that was begun, if any, and then goes on with the items after it.
func (c *cutter) resume(p place, from []int) (stop []int) {
	next := from[0]
	if len(from) > 1 {
		if stop = c.resume(p.child(next), from[1:]); stop != nil {
			return append([]int{next}, stop...)
		}
		if next++; next >= p.node.Len() {
			return nil
		}
	}
	if stop, ok := c.piece(p, next); ok {
		return stop
	}
	return []int{next}
}

func (c *cutter) piece(p place, from int) (stop []int, ok bool) {
	start, offset := len(c.pieces), from
	if text := p.node.Text; p.node.Kind == jsontree.String && from > 0 {
		if from >= len(text) || !utf8.RuneStart(text[from]) { // only a forged bookmark gives these
			return nil, false
		}
		offset = utf8.RuneCountInString(text[:from])
	}
	if start > 0 {
		c.pieces = append(c.pieces, ',')
	}
	c.pieces = jsontree.AppendString(append(c.pieces, `{"at":`...), p.pointer)
	c.pieces = append(strconv.AppendInt(append(c.pieces, `,"from":`...), int64(offset), 10), `,"value":`...)
	if stop, ok = c.write(p, from, c.room-len("}")); ok {
		c.pieces, c.count = append(c.pieces, '}'), c.count+1
	} else {
		c.pieces = c.pieces[:start]
	}
	return stop, ok
}

// write adds as much of a node as fits, from one of its bytes or items on. If
// it reports false, nothing fitted, and the caller must take back what was added.
func (c *cutter) write(p place, from, end int) (stop []int, ok bool) {
	switch {
	case from == 0 && c.whole(p.node, end):
		return nil, true
	case p.node.Kind == jsontree.String:
		return c.text(p, from, end)
	case p.node.Kind == jsontree.List, p.node.Kind == jsontree.Object:
		return c.container(p, from, end)
	}
	return nil, false
}

// whole adds all of a node, if it fits.
func (c *cutter) whole(n *jsontree.Node, end int) bool {
	fits := c.spent()+c.size(n) <= end
	if fits {
		c.pieces = n.Append(c.pieces)
	}
	return fits
}

// size returns at least the bytes that a node takes, or else some number over the room.
func (c *cutter) size(n *jsontree.Node) int {
	if n.Kind == jsontree.String && len(n.Text) <= c.room {
		return len(n.JSON())
	}
	return n.Size()
}

func (c *cutter) text(p place, from, end int) (stop []int, ok bool) {
	text := p.node.Text
	to := from + fitting(text[from:], end-c.spent())
	if to < len(text) {
		to = from + fitting(text[from:], end-c.spent()-noteSize(p))
	}
	if to == from {
		return nil, false
	}
	if c.pieces = jsontree.AppendString(c.pieces, text[from:to]); to == len(text) {
		return nil, true
	}
	c.note(Cut{p.pointer, Characters, utf8.RuneCountInString(text[:to]), utf8.RuneCountInString(text)})
	return c.leave(p, to), true
}

// fitting returns the length of the longest start of text, in whole characters, that takes at most room bytes as JSON.
func fitting(text string, room int) int {
	var scratch [16]byte
	room -= len(`""`)
	for i := 0; i < len(text); {
		_, size := utf8.DecodeRuneInString(text[i:])
		if room -= len(jsontree.AppendString(scratch[:0], text[i:i+size])) - len(`""`); room < 0 {
			return i
		}
		i += size
	}
	return len(text)
}

var units = map[jsontree.Kind]Unit{jsontree.List: Items, jsontree.Object: Members}

func (c *cutter) container(p place, from, end int) (stop []int, ok bool) {
	brackets, unit := "[]", units[p.node.Kind]
	if unit == Members {
		brackets = "{}"
	}
	c.pieces = append(c.pieces, brackets[0])
	end -= noteSize(p) + len("]")
	share, begun := c.share(p.node, end-c.spent()), 0
	unread := p.node.Slice(from, math.MaxInt)
	for i, item := range unread.All() {
		start := len(c.pieces)
		if i > 0 {
			c.pieces = append(c.pieces, ',')
		}
		if unit == Members {
			c.pieces = append(jsontree.AppendString(c.pieces, item.Key), ':')
		}
		itemEnd := end
		if share > 0 {
			itemEnd = min(end, c.spent()+share)
		}
		written := c.whole(&item, itemEnd)
		if !written && c.mayCut(p, &item, i == 0 || share > 0) {
			stop, written = c.begin(p.holding(from+i, item), itemEnd, i == 0)
		}
		if !written {
			c.pieces = c.pieces[:start]
			break
		}
		if begun++; stop != nil {
			break
		}
	}
	if begun == 0 {
		return nil, false
	}
	c.pieces = append(c.pieces, brackets[1])
	read, total := from+begun, p.node.Len()
	if read < total {
		c.note(Cut{p.pointer, unit, read, total})
	}
	switch {
	case stop != nil:
		return append([]int{read - 1}, stop...), true
	case read < total:
		return c.leave(p, read), true
	}
	return nil, true
}

// begin writes the start of an item. If the part would otherwise be empty, that
// may be the mere brackets of a container, so that any depth is reached in time.
func (c *cutter) begin(p place, end int, first bool) (stop []int, ok bool) {
	start := len(c.pieces)
	if stop, ok = c.write(p, 0, end); ok || !first || c.outlining || c.count > 0 {
		return stop, ok
	}
	c.pieces = c.pieces[:start]
	if total := p.node.Len(); total > 0 && c.whole(&jsontree.Node{Kind: p.node.Kind}, end-noteSize(p)) {
		c.note(Cut{p.pointer, units[p.node.Kind], 0, total})
		return []int{0}, true
	}
	return nil, false
}

// mayCut reports whether an item that does not fit should be begun, rather than left whole for a later part.
func (c *cutter) mayCut(in place, item *jsontree.Node, needed bool) bool {
	if c.outlining { // the item, and each container on the way to it, may yet add a rest
		return needed && len(c.rests)+len(in.route)+2 <= maxRests
	}
	return needed || c.size(item) > c.room/2
}

// share returns the most bytes that each member of an object may take if all
// are to be in the outline. It is 0 if the members are too many for that.
func (c *cutter) share(n *jsontree.Node, room int) int {
	const (
		maxCut   = 8   // members
		minShare = 200 // bytes
	)
	if !c.outlining || n.Kind != jsontree.Object {
		return 0
	}
	var sizes []int
	for _, member := range n.All() {
		if room -= len(jsontree.AppendString(nil, member.Key)) + len(":,"); room < 0 {
			return 0
		}
		sizes = append(sizes, c.size(&member))
	}
	slices.Sort(sizes)
	for len(sizes) > 1 && sizes[0] <= room/len(sizes) {
		room, sizes = room-sizes[0], sizes[1:]
	}
	if len(sizes) == 0 || len(sizes) > maxCut || room/len(sizes) < minShare {
		return 0
	}
	return room / len(sizes)
}

// leave returns the stop of a node that is unread from an offset on. An outline keeps the rest and goes on.
func (c *cutter) leave(p place, from int) (stop []int) {
	if !c.outlining {
		return []int{from}
	}
	c.rests = append(c.rests, rest{p.route, []int{from}})
	return nil
}

func (c *cutter) note(cut Cut) {
	c.cuts = append(c.cuts, cut)
	c.noted += len(cut.appendJSON(nil)) + len(",")
}

// noteSize returns the most bytes that the note of a cut at a place can take.
func noteSize(p place) int {
	return len(Cut{p.pointer, Characters, math.MaxInt32, math.MaxInt32}.appendJSON(nil)) + len(",")
}
