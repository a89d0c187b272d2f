package parts

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// A rest is what has not been read of one text, list or map.
type rest struct {
	route []int // the number of each item or member on the way to it from the root
	// from is the first byte of a text, or the first item, that has not been read
	// to its end. If that item has been begun, its own from follows.
	from []int
}

// maxRests bounds the rests of a bookmark, and so its length.
const maxRests = 16

type digest [8]byte

func digestOf(data []byte) digest {
	sum := sha256.Sum256(data)
	return digest(sum[:])
}

// A bookmark says where a part starts, and what the value must be like for it to fit the earlier ones.
type bookmark struct {
	whole  digest // of the value when its first part was cut
	unread digest // of the texts, lists and maps that have a rest
	number int
	rests  []rest
}

// String returns the two digests and then varints: the part's number, and each
// rest's route and from, both after their lengths.
func (b bookmark) String() string {
	buf := binary.AppendUvarint(slices.Concat(b.whole[:], b.unread[:]), uint64(b.number))
	for _, r := range b.rests {
		for _, n := range slices.Concat([]int{len(r.route)}, r.route, []int{len(r.from)}, r.from) {
			buf = binary.AppendUvarint(buf, uint64(n))
		}
	}
	return string(buf)
}

func readBookmark(text string) (b bookmark, err error) {
	data := []byte(text)
	data = data[copy(b.whole[:], data):]
	data = data[copy(b.unread[:], data):]
	number := func(most int) int {
		n, size := binary.Uvarint(data)
		if size <= 0 || n > uint64(most) {
			data, err = nil, ErrBookmark
			return 0
		}
		data = data[size:]
		return int(n)
	}
	list := func() []int {
		numbers := make([]int, number(maxDepth+1))
		for i := range numbers {
			numbers[i] = number(math.MaxInt32 - 1)
		}
		return numbers
	}
	for b.number = number(math.MaxInt32 - 1); len(data) > 0; {
		r := rest{route: list(), from: list()}
		if b.rests = append(b.rests, r); len(r.from) == 0 || len(b.rests) > maxRests {
			return b, ErrBookmark
		}
	}
	if b.number < 2 || len(b.rests) == 0 {
		return b, ErrBookmark
	}
	return b, err
}

// digest covers the place and the whole content of everything that has a rest.
// While it stays the same, the parts add up to the value that the first was cut from.
func (r *Reader) digest(rests []rest) digest {
	var all []byte
	for _, unread := range rests {
		key := fmt.Sprint(unread.route)
		if r.digests[key] == nil {
			p := r.find(unread.route)
			content := digestOf(p.node.Shared())
			r.digests[key] = jsontree.AppendString(content[:], p.pointer)
		}
		all = append(all, r.digests[key]...)
	}
	return digestOf(all)
}

// A place is a node, and where it lies in the whole value.
type place struct {
	node    *jsontree.Node
	pointer string
	route   []int
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// holding returns the place of item, which is the one numbered i here.
func (p place) holding(i int, item jsontree.Node) place {
	name := strconv.Itoa(i)
	if p.node.Kind == jsontree.Object {
		name = pointerEscapes.Replace(item.Key)
	}
	return place{&item, p.pointer + "/" + name, append(slices.Clip(p.route), i)}
}

// child returns the place of the item numbered i. It holds null if there is no such item.
func (p place) child(i int) place {
	one := p.node.Slice(i, i+1)
	for _, item := range one.All() {
		return p.holding(i, item)
	}
	return p.holding(i, jsontree.Node{})
}

func (r *Reader) find(route []int) place {
	p := place{node: &r.root}
	for _, i := range route {
		p = p.child(i)
	}
	return p
}
