package jsontree

import (
	"iter"
	"slices"
)

// All yields a copy of each item of a list or member of an object, with its
// number. It yields nothing for any other node and for nil.
func (n *Node) All() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		if n != nil {
			n.each(0, yield)
		}
	}
}

// each numbers the items from count on. It returns the next number, or -1 if yield stopped it.
func (n *Node) each(count int, yield func(int, Node) bool) int {
	for i := 0; i < len(n.run.text); count++ {
		value, end := n.run.item(n.Kind, i)
		var item Node
		if n.Kind == Object {
			item.Key = unquote(n.run.text[i : value-1])
		}
		if n.run.read(&item, value, end); !yield(count, item) {
			return -1
		}
		i = end + len(",")
	}
	for i := 0; i < len(n.Items) && count >= 0; i++ {
		if item := &n.Items[i]; item.spliced {
			count = item.each(count, yield)
		} else if count++; !yield(count-1, *item) {
			return -1
		}
	}
	return count
}

// Len returns the number of items or members, or 0 for any other node and for nil. It may walk a lazy node.
func (n *Node) Len() int {
	if n == nil {
		return 0
	}
	count, ok := n.run.counted()
	if !ok {
		count = 0
		for i := 0; i < len(n.run.text); count++ {
			_, end := n.run.item(n.Kind, i)
			i = end + len(",")
		}
	}
	for i := range n.Items {
		if n.Items[i].spliced {
			count += n.Items[i].Len()
		} else {
			count++
		}
	}
	return count
}

// Index returns a copy of a list's item, or nil. A negative i counts from the end, so -1 is the last.
func (n *Node) Index(i int) *Node {
	if n == nil || n.Kind != List {
		return nil
	}
	if i < 0 {
		i += n.Len()
	}
	one := n.Slice(i, i+1)
	for _, item := range one.All() {
		return new(item)
	}
	return nil
}

// Shift takes the first item out of a list and returns it, or null if there is none.
// It changes only this copy of the node.
func (n *Node) Shift() (item Node) {
	if n.Kind != List {
		return item
	}
	if n.run.text == "" && len(n.Items) > 0 {
		if item, n.Items = n.Items[0], n.Items[1:]; !item.spliced {
			return item
		}
		n.run = item.run
		return n.Shift()
	}
	if text := n.run.text; text != "" {
		end := n.run.end(0)
		n.run.read(&item, 0, end)
		n.run = n.run.slice(min(end+len(","), len(text)), len(text))
	}
	return item
}

// Slice returns a container of the items or members numbered from up to, but
// not including, to. Numbers that it does not have are passed over. No text is copied.
func (n *Node) Slice(from, to int) Node {
	if n == nil {
		return Node{Kind: List}
	}
	part := Node{Kind: n.Kind}
	if count, ok := n.run.counted(); ok && from <= 0 && to >= count && len(n.Items) == 0 {
		return Node{Kind: n.Kind, run: n.run}
	}
	count, start, end := 0, 0, -1
	for ; end+1 < len(n.run.text) && count < to; count++ {
		if _, end = n.run.item(n.Kind, end+1); count < from {
			start = end + len(",")
		}
	}
	if start < end {
		part.run = n.run.slice(start, end)
	}
	for i := 0; i < len(n.Items) && count < to; i++ {
		if item := &n.Items[i]; item.spliced {
			part.Extend(item.Slice(from-count, to-count))
			count += item.Len()
		} else if count++; count > from {
			part.Items = append(part.Items, *item)
		}
	}
	return part
}

// Extend adds the items or members of a container of the same kind. No text is copied.
func (n *Node) Extend(more Node) {
	n.Items = slices.Clip(n.Items)
	if more.run.text != "" {
		n.Items = append(n.Items, Node{Kind: more.Kind, spliced: true, run: more.run})
	}
	n.Items = append(n.Items, more.Items...)
}

// Get returns an object's first member of that name, or nil. From a lazy object
// it may be a copy, so a change to it counts only once it is given to [Node.Set].
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Object {
		return nil
	}
	if n.run.text != "" {
		if _, value, end, ok := n.run.find(key); ok {
			member := &Node{Key: key}
			n.run.read(member, value, end)
			return member
		}
	}
	for i := range n.Items {
		if item := &n.Items[i]; item.spliced {
			if member := item.Get(key); member != nil {
				return member
			}
		} else if item.Key == key {
			return item
		}
	}
	return nil
}

// isolate returns the place in Items of an object's first member of that name,
// or -1. If the member lies in a run, it splits the run around it.
func (n *Node) isolate(key string) int {
	if n == nil || n.Kind != Object {
		return -1
	}
	if pieces := n.run.split(key); pieces != nil {
		n.run, n.Items = pieces[0].run, append(pieces[1:], n.Items...)
		return 0
	}
	for i := range n.Items {
		if item := &n.Items[i]; !item.spliced && item.Key == key {
			return i
		} else if item.spliced {
			if pieces := item.run.split(key); pieces != nil {
				n.Items = slices.Concat(n.Items[:i], pieces, n.Items[i+1:])
				return i + 1
			}
		}
	}
	return -1
}

// split returns the run before a member, the member and the run after it, or nil if there is no such member.
func (w *walker) split(key string) []Node {
	start, value, end, ok := w.find(key)
	if !ok {
		return nil
	}
	pieces := []Node{
		{Kind: Object, spliced: true, run: w.slice(0, max(start-1, 0))},
		{Key: key},
		{Kind: Object, spliced: true, run: w.slice(min(end+1, len(w.text)), len(w.text))},
	}
	w.read(&pieces[1], value, end)
	return pieces
}

// Edit returns an object's first member of that name, or nil, as a node whose
// changes are the object's. It is good until the object is next changed or edited.
func (n *Node) Edit(key string) *Node {
	if i := n.isolate(key); i >= 0 {
		return &n.Items[i]
	}
	return nil
}

// Set adds a member to an object, or replaces the one of that name.
func (n *Node) Set(key string, value Node) {
	value.Key = key
	if old := n.Edit(key); old != nil {
		*old = value
		return
	}
	n.Items = append(n.Items, value)
}

// Remove takes an object's first member of that name out, and returns it.
func (n *Node) Remove(key string) (Node, bool) {
	i := n.isolate(key)
	if i < 0 {
		return Node{}, false
	}
	member := n.Items[i]
	n.Items = slices.Delete(n.Items, i, i+1)
	return member, true
}

// Rewrite returns a lazy container of the items or members for which keep
// reports true, as keep leaves them. It copies their text once.
func (n *Node) Rewrite(keep func(item *Node) bool) Node {
	text := make([]byte, 0, n.Size())
	var item Node
	for _, item = range n.All() {
		if keep(&item) {
			text = item.appendItem(text, n.Kind, 0)
		}
	}
	return Node{Kind: n.Kind, Key: n.Key, run: walker{text: View(text)}}
}
