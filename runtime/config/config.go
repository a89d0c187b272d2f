// Package config reads the JSON files that a surface's files key declares.
package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// maxBytes is the size of the largest file that is read.
const maxBytes = 32 << 20

// Load gives use the file that an environment variable names or, when that is
// unset or blank, the fallback. Any error names the variable and the file.
func Load[T any](variable string, fallback []byte, use func(data []byte) (T, error)) (T, error) {
	path := strings.TrimSpace(os.Getenv(variable))
	if path == "" {
		value, err := use(fallback)
		if err != nil {
			err = fmt.Errorf("%s is not set, and its default does not serve: %w", variable, err)
		}
		return value, err
	}
	value, err := LoadFile(path, use)
	if err != nil {
		err = fmt.Errorf("%s: %w", variable, err)
	}
	return value, err
}

// LoadFile gives use the file at path. Any error names the file.
func LoadFile[T any](path string, use func(data []byte) (T, error)) (T, error) {
	data, err := read(path)
	if err != nil {
		var none T
		return none, err
	}
	value, err := use(data)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return value, err
}

func read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxBytes+1))
	if err == nil && len(data) > maxBytes {
		err = fmt.Errorf("%s is over %d MiB", path, maxBytes>>20)
	}
	return data, err
}

// Decode reads one JSON object, in UTF-8 or with any byte order mark, into a
// struct. An unknown or repeated key is an error, and errors give the line.
func Decode[T any](data []byte) (T, error) {
	var value T
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return value, err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return value, errors.New("it is empty; expected a JSON object")
	}
	tree, err := jsontree.Parse(string(data), jsontree.MaxDepth)
	if syntax, ok := errors.AsType[*jsontree.SyntaxError](err); ok {
		return value, fmt.Errorf("%s: not valid JSON in UTF-8", place(data, syntax.Offset))
	}
	switch {
	case err != nil:
		return value, fmt.Errorf("it nests over %d deep", jsontree.MaxDepth)
	case tree.Kind != jsontree.Object:
		return value, errors.New("expected a JSON object")
	}
	if path := repeatedKey(&tree); path != "" {
		return value, fmt.Errorf("%s is given twice", path[1:])
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = explain(data, decoder.Decode(&value))
	return value, err
}

func explain(data []byte, err error) error {
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: %s cannot be a JSON %s", place(data, int(wrong.Offset)), wrong.Field, wrong.Value)
	}
	if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		if at := bytes.Index(data, []byte(key)); at >= 0 {
			return fmt.Errorf("%s: unknown key %s", place(data, at), key)
		}
		return fmt.Errorf("unknown key %s", key)
	}
	return err
}

func place(data []byte, offset int) string {
	return fmt.Sprintf("line %d", 1+bytes.Count(data[:min(offset, len(data))], []byte("\n")))
}

// repeatedKey returns the path of the first key that an object has twice, or "".
func repeatedKey(n *jsontree.Node) string {
	seen := map[string]bool{}
	for i := range n.Items {
		item, step := &n.Items[i], "["+strconv.Itoa(i)+"]"
		if n.Kind == jsontree.Object {
			if step = "." + item.Key; seen[item.Key] {
				return step
			}
			seen[item.Key] = true
		}
		if rest := repeatedKey(item); rest != "" {
			return step + rest
		}
	}
	return ""
}
