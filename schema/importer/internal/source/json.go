package source

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// jsonReader builds the tree that a YAML parser would, for valid JSON that one
// may refuse: with tabs, surrogate pairs, control characters or very long keys.
type jsonReader struct {
	*json.Decoder
	data              []byte
	offset, line, col int // of the last token's start
}

func parseJSON(data []byte) (*yaml.Node, error) {
	r := &jsonReader{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1, col: 1}
	r.UseNumber()
	return r.value()
}

// advance moves the place to the start of the next token.
func (r *jsonReader) advance() {
	start := len(r.data) - len(bytes.TrimLeft(r.data[r.InputOffset():], " \t\r\n,:"))
	for ; r.offset < start; r.offset++ {
		if b := r.data[r.offset]; b == '\n' {
			r.line, r.col = r.line+1, 1
		} else if utf8.RuneStart(b) {
			r.col++
		}
	}
}

func (r *jsonReader) value() (*yaml.Node, error) {
	r.advance()
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line, Column: r.col}
	token, err := r.Token()
	switch token := token.(type) {
	case string:
		n.Tag, n.Value = "!!str", token
	case json.Number:
		n.Tag, n.Value = "!!float", string(token)
	case bool:
		n.Tag, n.Value = "!!bool", fmt.Sprint(token)
	case nil:
		n.Tag = "!!null"
	case json.Delim:
		if n.Kind = yaml.SequenceNode; token == '{' {
			n.Kind = yaml.MappingNode
		}
		for r.More() {
			child, err := r.value()
			if err != nil {
				return nil, err
			}
			n.Content = append(n.Content, child)
		}
		_, err = r.Token()
	}
	return n, err
}
