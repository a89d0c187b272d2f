package jsontree

import (
	"hash/crc32"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"
)

// Append writes the node as compact JSON.
func (n *Node) Append(buf []byte) []byte {
	switch n.Kind {
	case Null:
		return append(buf, "null"...)
	case String:
		return AppendString(buf, n.Text)
	case List, Object:
		brackets := "[]"
		if n.Kind == Object {
			brackets = "{}"
		}
		buf = append(buf, brackets[0])
		start := len(buf)
		buf = append(buf, n.run.text...)
		for i := range n.Items {
			buf = n.Items[i].appendItem(buf, n.Kind, start)
		}
		return append(buf, brackets[1])
	}
	return append(buf, n.Text...)
}

// appendItem writes the node as a part of a container whose contents begin at buf[start].
func (n *Node) appendItem(buf []byte, in Kind, start int) []byte {
	if len(buf) > start && (!n.spliced || n.run.text != "") {
		buf = append(buf, ',')
	}
	if n.spliced {
		return append(buf, n.run.text...)
	}
	if in == Object {
		buf = append(AppendString(buf, n.Key), ':')
	}
	return n.Append(buf)
}

// Size returns about how many bytes [Node.Append] writes, without walking any text. It counts no escapes.
func (n *Node) Size() int {
	size := len(n.run.text) + len(n.Text) + len("null")
	for i := range n.Items {
		size += len(n.Items[i].Key) + len(`"":,`) + n.Items[i].Size()
	}
	return size
}

// JSON returns the node as compact JSON, in a buffer of its own.
func (n *Node) JSON() []byte { return n.Append(make([]byte, 0, n.Size()+n.escapes())) }

// escapes returns room for the usual escapes in the strings that the node holds as text of their own.
func (n *Node) escapes() (room int) {
	if n.Kind == String {
		room = strings.Count(n.Text, `"`) + strings.Count(n.Text, `\`) + strings.Count(n.Text, "\n") + strings.Count(n.Text, "\t")
		room += (strings.Count(n.Text, "\r") + 1) * len(`\u000d`)
	}
	for i := range n.Items {
		room += n.Items[i].escapes()
	}
	return room
}

// Shared is [Node.JSON] for a caller that only reads the bytes, or that owns the scanned text. It
// returns a container that has not been changed as the slice of that text, with no copy.
func (n *Node) Shared() []byte {
	if !n.run.whole || n.run.text == "" || len(n.Items) > 0 {
		return n.JSON()
	}
	opening := unsafe.Add(unsafe.Pointer(unsafe.StringData(n.run.text)), -1)
	return unsafe.Slice((*byte)(opening), len(n.run.text)+len("[]"))
}

var castagnoli = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

// Checksum returns 64 bits that tell a container's contents from others, and are the same in every process.
func (n *Node) Checksum() uint64 {
	contents := bytesOf(n.run.text)
	if len(n.Items) > 0 {
		whole := n.JSON()
		contents = whole[1 : len(whole)-1]
	}
	return uint64(crc32.ChecksumIEEE(contents))<<32 | uint64(crc32.Checksum(contents, castagnoli()))
}

// plain marks the bytes that stand for themselves inside a JSON string.
var plain = func() (table [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()

// AppendString writes s as a JSON string. Bytes that are not UTF-8 become U+FFFD.
func AppendString(buf []byte, s string) []byte {
	buf = append(Grow(buf, len(s)+len(`""`)), '"')
	start := 0
	for i := 0; i < len(s); {
		if i = plainRun(s, i); i == len(s) {
			break
		}
		c := s[i]
		if c >= utf8.RuneSelf {
			if _, size := utf8.DecodeRuneInString(s[i:]); size > 1 {
				i += size
				continue
			}
		}
		buf = append(Grow(buf, len(s)-start+len(`\u0000`)), s[start:i]...)
		if c < utf8.RuneSelf {
			buf = appendRune(buf, rune(c))
		} else {
			buf = utf8.AppendRune(buf, utf8.RuneError)
		}
		i++
		start = i
	}
	return append(append(buf, s[start:]...), '"')
}

// appendRune writes a rune as it stands inside a JSON string. Cursors and tokens
// are sealed for arguments in this spelling, so it must never change.
func appendRune(buf []byte, r rune) []byte {
	switch {
	case r == '"' || r == '\\':
		return append(buf, '\\', byte(r))
	case r == '\n':
		return append(buf, '\\', 'n')
	case r == '\t':
		return append(buf, '\\', 't')
	case r < ' ':
		return append(buf, '\\', 'u', '0', '0', hex[r>>4], hex[r&15])
	}
	return utf8.AppendRune(buf, r)
}
