package source

import (
	"encoding/json"
	"fmt"
	"iter"
	"math/big"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// Node is a value in a document, or its absence. A value of another shape than
// is asked for counts as absent.
type Node struct {
	file  *file
	value *yaml.Node
}

// Identity is the same for two nodes exactly when they are one value in one file.
type Identity struct{ value *yaml.Node }

// Identity tells the node from all others.
func (n Node) Identity() Identity { return Identity{n.value} }

// Exists reports whether there is a value.
func (n Node) Exists() bool { return n.value != nil }

// IsObject reports whether the value has members.
func (n Node) IsObject() bool { return n.Exists() && n.value.Kind == yaml.MappingNode }

// Pos returns the value's place.
func (n Node) Pos() diag.Pos {
	if n.file == nil {
		return diag.Pos{}
	}
	if !n.Exists() {
		return diag.Pos{File: n.file.name}
	}
	return diag.Pos{File: n.file.name, Line: n.value.Line, Col: n.value.Column}
}

func (n Node) child(value *yaml.Node) Node {
	for value != nil && value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	n.value = value
	return n
}

// Members yields an object's members in order, each name once.
func (n Node) Members() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		seen := map[string]bool{}
		n.members(nil, func(name string, member Node) bool {
			if seen[name] {
				return true
			}
			seen[name] = true
			return yield(name, member)
		})
	}
}

// members follows YAML's merge keys, to each object once.
func (n Node) members(visited map[*yaml.Node]bool, yield func(string, Node) bool) bool {
	if !n.IsObject() {
		return true
	}
	var merged []Node
	for i := 0; i+1 < len(n.value.Content); i += 2 {
		name, member := n.value.Content[i].Value, n.child(n.value.Content[i+1])
		if name == "<<" {
			merged = append(append(merged, member), member.Items()...)
		} else if !yield(name, member) {
			return false
		}
	}
	if merged != nil && visited == nil {
		visited = map[*yaml.Node]bool{}
	}
	for _, from := range merged {
		if visited[from.value] {
			continue
		}
		if visited[from.value] = true; !from.members(visited, yield) {
			return false
		}
	}
	return true
}

// Get returns a member.
func (n Node) Get(name string) Node {
	found := n.child(nil)
	n.members(nil, func(key string, member Node) bool {
		if key == name {
			found = member
		}
		return key != name
	})
	return found
}

// Items returns a list's items.
func (n Node) Items() []Node {
	if !n.Exists() || n.value.Kind != yaml.SequenceNode {
		return nil
	}
	items := make([]Node, len(n.value.Content))
	for i, item := range n.value.Content {
		items[i] = n.child(item)
	}
	return items
}

// Str returns a scalar as it is written.
func (n Node) Str() string {
	if !n.Exists() || n.value.Kind != yaml.ScalarNode || n.value.ShortTag() == "!!null" {
		return ""
	}
	return strings.ToValidUTF8(n.value.Value, "\ufffd")
}

// Strs returns a list of scalars, or one scalar, as a list.
func (n Node) Strs() []string {
	if s := n.Str(); s != "" {
		return []string{s}
	}
	var all []string
	for _, item := range n.Items() {
		if all = append(all, item.Str()); item.JSON() == "null" {
			all[len(all)-1] = "null"
		}
	}
	return all
}

// True reports whether the value is true.
func (n Node) True() bool { return strings.EqualFold(n.Str(), "true") }

// Number returns a number exactly, or nil.
func (n Node) Number() *big.Rat {
	const maxLength = 40
	text := n.Str()
	if f, err := strconv.ParseFloat(text, 64); err != nil || len(text) > maxLength || f == 0 && strings.ContainsAny(text, "eE") {
		return nil
	}
	number, _ := new(big.Rat).SetString(text)
	return number
}

// JSON returns a scalar as JSON, and "" for anything else.
func (n Node) JSON() model.JSON {
	if !n.Exists() || n.value.Kind != yaml.ScalarNode {
		return ""
	}
	switch tag, number := n.value.ShortTag(), n.Number(); {
	case tag == "!!null":
		return "null"
	case tag == "!!bool":
		return model.JSON(strconv.FormatBool(n.True()))
	case (tag == "!!int" || tag == "!!float") && number != nil:
		return Decimal(number)
	}
	return Quote(n.Str())
}

// Decimal writes a number as JSON.
func Decimal(number *big.Rat) model.JSON {
	digits, _ := number.FloatPrec()
	return model.JSON(number.FloatString(digits))
}

// Quote writes a string as JSON, which CUE reads too.
func Quote(s string) model.JSON {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always can be
	return model.JSON(strings.ReplaceAll(strings.TrimSpace(quoted.String()), "\ufeff", `\ufeff`))
}

// Error is a fault at a place in a document.
type Error struct {
	Pos     diag.Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns a fault at the node.
func (n Node) Errorf(format string, args ...any) error {
	return &Error{Pos: n.Pos(), Message: fmt.Sprintf(format, args...)}
}
