package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/literal"
)

// SelectionFile is where a folder keeps its [Selection].
const SelectionFile = "selection.cue"

const selectionFormat = 1

// ReadSelection returns the selection that a folder keeps, or the zero one.
func ReadSelection(dir string) (Selection, error) {
	path := filepath.Join(dir, SelectionFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !bytes.Contains(text, []byte("_selection")) {
		return Selection{}, nil
	} else if err != nil {
		return Selection{}, err
	}
	file := cuecontext.New().CompileBytes(text, cue.Filename(path))
	fields, err := file.Fields(cue.Hidden(true))
	var data []byte
	for err == nil && fields.Next() {
		if fields.Selector().String() == "_selection" {
			data, err = fields.Value().MarshalJSON()
		}
	}
	var kept struct {
		Format int `json:"format"`
		Selection
	}
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&kept)
	}
	switch {
	case kept.Format > selectionFormat:
		return Selection{}, fmt.Errorf("%s has the format %d, which needs a later waymark", path, kept.Format)
	case err != nil:
		return Selection{}, fmt.Errorf("%s: %s; _selection holds format: 1, the lists of strings include and exclude, and readOnly: true or false",
			path, strings.TrimPrefix(err.Error(), "json: "))
	}
	return kept.Selection, nil
}

// Equal reports whether two selections say the same in the same order.
func (s Selection) Equal(other Selection) bool {
	return slices.Equal(s.Include, other.Include) && slices.Equal(s.Exclude, other.Exclude) && s.ReadOnly == other.ReadOnly
}

// file returns the text of [SelectionFile].
func (s Selection) file(pkg string) []byte {
	list := func(patterns []string) string {
		var quoted []string
		for _, pattern := range patterns {
			quoted = append(quoted, literal.String.Quote(pattern))
		}
		return "[" + strings.Join(quoted, ", ") + "]"
	}
	return fmt.Appendf(nil, `// Which operations waymark import takes. Edit this and import again, or pass --include,
// --exclude or --read-only, each of which replaces its own key and rewrites this file.

package %s

_selection: {
	format: %d
	// Tags, ids, or patterns such as "GET /pets/**". With none, everything is included.
	include: %s
	// What matches one of these is left out, even if it is included.
	exclude: %s
	// Whether only queries are imported.
	readOnly: %t
}
`, pkg, selectionFormat, list(s.Include), list(s.Exclude), s.ReadOnly)
}
