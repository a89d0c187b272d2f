package mcpserver

import (
	"encoding/json"
)

// maxOutline is room for a message's own members, with its params left out.
const maxOutline = 4 << 10

// outline follows JSON text that arrives in pieces, in constant memory. It
// measures the nesting and keeps the outermost level, so that a message too
// large or too deep to parse is still refused under its id, wherever that stands.
type outline struct {
	top               []byte // the text, with every inner list and object emptied
	depth, deepest    int
	inString, escaped bool
}

func (o *outline) scan(piece []byte) {
	for _, c := range piece {
		before := o.depth
		switch {
		case o.escaped:
			o.escaped = false
		case o.inString:
			o.escaped, o.inString = c == '\\', c != '"'
		case c == '"':
			o.inString = true
		case c == '{' || c == '[':
			o.depth++
			o.deepest = max(o.deepest, o.depth)
		case c == '}' || c == ']':
			o.depth--
		case c <= ' ':
			continue
		}
		if min(before, o.depth) <= 1 && len(o.top) < maxOutline {
			o.top = append(o.top, c)
		}
	}
}

// id returns the message's id, or nil if none can be told.
func (o *outline) id() json.RawMessage {
	var top struct {
		ID json.RawMessage `json:"id"`
	}
	if json.Unmarshal(o.top, &top) != nil || !isID(top.ID) {
		return nil
	}
	return top.ID
}
