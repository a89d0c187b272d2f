package wire

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// digest stands for a value when values are compared, so that none need be kept.
// Its seed is random, so a caller cannot make two different values share one.
type digest uint64

var seed = maphash.MakeSeed()

func digestOfText(text string) digest { return digest(maphash.String(seed, text)) }

// then returns the digest of a sequence with one more part.
func (d digest) then(next digest) digest {
	return digest(maphash.Comparable(seed, [2]digest{d, next}))
}

// with returns the digest of an object with one more member. Their order does not count.
func (d digest) with(member *jsontree.Node) digest {
	return d + digestOfText(member.Key).then(digestOf(member))
}

// keep stores the digest of a container's contents in its Text, which it has no other use for.
func (d digest) keep(container *jsontree.Node) {
	container.Text = string(binary.LittleEndian.AppendUint64(nil, uint64(d)))
}

func digestOf(n *jsontree.Node) digest {
	var sum digest
	switch {
	case n.Kind == jsontree.Null:
	case n.Kind != jsontree.List && n.Kind != jsontree.Object:
		sum = digestOfText(n.Text)
	case n.Text != "":
		sum = digest(binary.LittleEndian.Uint64([]byte(n.Text)))
	default:
		sum = digestOfContents(*n)
	}
	return sum.then(digest(n.Kind))
}

func digestOfContents(container jsontree.Node) (sum digest) {
	for _, item := range container.All() {
		if container.Kind == jsontree.Object {
			sum = sum.with(&item)
		} else {
			sum = sum.then(digestOf(&item))
		}
	}
	return sum
}

// digests is a set that numbers its members in order. It is a hash table of its
// own, since a Go map would take several times the size of the JSON.
type digests struct {
	blocks [][]digest // the members, blockSize to a block, so that none is copied as they grow
	slots  []uint32   // a member's number plus 1, or 0
	count  int
}

const blockSize = 1024

func (s *digests) member(i int) digest { return s.blocks[i/blockSize][i%blockSize] }

// slot returns the place where a digest is, or would go.
func (s *digests) slot(d digest) *uint32 {
	for i := int(d >> 1); ; i++ {
		if slot := &s.slots[i&(len(s.slots)-1)]; *slot == 0 || s.member(int(*slot-1)) == d {
			return slot
		}
	}
}

// expect makes room in an empty set for count members.
func (s *digests) expect(count int) { s.slots = make([]uint32, 1<<bits.Len(uint(count+count/7+7))) }

// add reports whether a digest is new, and if not, the number that it has.
func (s *digests) add(d digest) (earlier int, isNew bool) {
	if s.count >= len(s.slots)/8*7 {
		s.slots = make([]uint32, max(8, 2*len(s.slots)))
		for i := range s.count {
			*s.slot(s.member(i)) = uint32(i + 1)
		}
	}
	slot := s.slot(d)
	if *slot != 0 {
		return int(*slot - 1), false
	}
	if s.count%blockSize == 0 {
		s.blocks = append(s.blocks, make([]digest, 0, min(s.count+4, blockSize)))
	}
	last := &s.blocks[len(s.blocks)-1]
	*last = append(*last, d)
	s.count++
	*slot = uint32(s.count)
	return 0, true
}
