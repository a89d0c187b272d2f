package value

import (
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// maxDepth is past a server's limit, so that a script can test that limit.
const maxDepth = 1000

// Word reads a script's word as JSON if it is JSON, and else as text.
func Word(word string) jsontree.Node {
	if n, err := jsontree.Parse(word, maxDepth); err == nil {
		return n
	}
	return jsontree.Node{Kind: jsontree.String, Text: word}
}

// Text returns a string's content, and the JSON of anything else.
func Text(n *jsontree.Node) string {
	if n.Kind == jsontree.String {
		return n.Text
	}
	return string(n.Append(nil))
}

// Brief returns JSON that is short enough for a message.
func Brief(n *jsontree.Node) string {
	const maxRunes = 400
	text := []rune(string(n.Append(nil)))
	if len(text) > maxRunes {
		return string(text[:maxRunes]) + "…"
	}
	return string(text)
}

// Clone returns a copy that shares nothing with n.
func Clone(n *jsontree.Node) jsontree.Node {
	clone := *n
	clone.Items = slices.Clone(n.Items)
	for i := range clone.Items {
		clone.Items[i] = Clone(&n.Items[i])
	}
	return clone
}

// Args returns base with the arguments that words give: a JSON object, or
// name=value pairs, or the one and then the other. Base may be nil.
func Args(base *jsontree.Node, words []string) (*jsontree.Node, error) {
	args := jsontree.Node{Kind: jsontree.Object}
	if base != nil {
		args = Clone(base)
	}
	if len(words) > 0 && strings.HasPrefix(strings.TrimSpace(words[0]), "{") {
		object, err := jsontree.Parse(words[0], maxDepth)
		if err != nil {
			return nil, fmt.Errorf("the arguments %s are not JSON (%w); if they hold spaces, put single quotes around them", words[0], err)
		}
		for _, member := range object.Items {
			args.Set(member.Key, member)
		}
		words = words[1:]
	}
	for _, word := range words {
		name, text, ok := strings.Cut(word, "=")
		keys := strings.Split(name, ".")
		if !ok || slices.Contains(keys, "") {
			return nil, fmt.Errorf("%q is not name=value; a value with spaces needs single quotes, as in title='two words'", word)
		}
		parent := &args
		for _, key := range keys[:len(keys)-1] {
			if parent.Get(key) == nil {
				parent.Set(key, jsontree.Node{Kind: jsontree.Object})
			}
			if parent = parent.Get(key); parent.Kind != jsontree.Object {
				return nil, fmt.Errorf("cannot set %s: %s is %s, not an object", name, key, Brief(parent))
			}
		}
		parent.Set(keys[len(keys)-1], Word(text))
	}
	return &args, nil
}
