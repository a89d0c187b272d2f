package jsontree

import (
	"hash/maphash"
	"slices"
)

// Keys finds an object's members by name, for when too many will be looked up
// to walk the object for each. It takes 8 bytes for a member.
type Keys struct {
	object  Node
	entries []uint64 // in order; each is half a hash of a name, and then the member's offset
}

var seed = maphash.MakeSeed()

func keyEntry(name string) uint64 { return maphash.String(seed, name) << 32 }

// Keys returns the means to find the node's members.
func (n *Node) Keys() Keys {
	if n.Kind != Object || n.Size() < minIndexedText {
		return Keys{object: *n}
	}
	k := Keys{object: *n, entries: make([]uint64, 0, n.Len())}
	if len(n.Items) > 0 {
		k.object = n.Rewrite(func(*Node) bool { return true })
	}
	for run, at := &k.object.run, 0; at < len(run.text); {
		value, end := run.item(Object, at)
		k.entries = append(k.entries, keyEntry(unquote(run.text[at:value-1]))|uint64(at))
		at = end + len(",")
	}
	slices.Sort(k.entries)
	return k
}

// Find returns the first member of that name, or null and false.
func (k *Keys) Find(name string) (member Node, ok bool) {
	if run := &k.object.run; k.entries == nil && k.object.Kind == Object && len(k.object.Items) == 0 { // as Get, with no allocation
		_, value, end, ok := run.find(name)
		if ok {
			member.Key = name
			run.read(&member, value, end)
		}
		return member, ok
	}
	if k.entries == nil {
		if found := k.object.Get(name); found != nil {
			return *found, true
		}
		return Node{}, false
	}
	run, want := &k.object.run, keyEntry(name)
	for i, _ := slices.BinarySearch(k.entries, want); i < len(k.entries) && k.entries[i]>>32 == want>>32; i++ {
		at := int(uint32(k.entries[i]))
		if value, end := run.item(Object, at); unquote(run.text[at:value-1]) == name {
			member.Key = name
			run.read(&member, value, end)
			return member, true
		}
	}
	return Node{}, false
}

// Has reports whether there is a member of that name.
func (k *Keys) Has(name string) bool {
	_, ok := k.Find(name)
	return ok
}
