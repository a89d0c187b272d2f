package jsontree

import "unicode/utf8"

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
		for i := range n.Items {
			if i > 0 {
				buf = append(buf, ',')
			}
			if n.Kind == Object {
				buf = append(AppendString(buf, n.Items[i].Key), ':')
			}
			buf = n.Items[i].Append(buf)
		}
		return append(buf, brackets[1])
	}
	return append(buf, n.Text...)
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
	const hex = "0123456789abcdef"
	buf = append(buf, '"')
	start := 0
	for i := 0; i < len(s); {
		c := s[i]
		if plain[c] {
			i++
			continue
		}
		if c >= utf8.RuneSelf {
			if _, size := utf8.DecodeRuneInString(s[i:]); size > 1 {
				i += size
				continue
			}
		}
		buf = append(buf, s[start:i]...)
		switch {
		case c == '"' || c == '\\':
			buf = append(buf, '\\', c)
		case c == '\n':
			buf = append(buf, '\\', 'n')
		case c == '\t':
			buf = append(buf, '\\', 't')
		case c < ' ':
			buf = append(buf, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		default:
			buf = utf8.AppendRune(buf, utf8.RuneError)
		}
		i++
		start = i
	}
	return append(append(buf, s[start:]...), '"')
}
