package navigate

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

const (
	maxEntries = 30
	// entryBytes is what the entries' tools may take of a generic catalog, by the estimate of toolBytes.
	entryBytes = 20_000
)

// chooseEntries makes entries of the roots of the largest trees, and puts the other roots under one of their tag.
func chooseEntries(roots []*call, generic bool) {
	roots = gatherRoots(roots, func(head, c *call) bool { return !c.reads || c.required() > 0 && head.wayTo(c, false).fromRow })
	slices.SortFunc(roots, func(a, b *call) int {
		return cmp.Or(first(a.reads, b.reads), first(a.Deprecated == nil, b.Deprecated == nil), cmp.Compare(b.size, a.size),
			cmp.Compare(len(a.holes)+a.required(), len(b.holes)+b.required()), byEase(a, b))
	})
	count, bytes, anyRead := 0, 0, roots[0].reads
	for _, c := range roots {
		// A write that no read leads to has a tool anyway in a small catalog. In a generic one, the search finds it.
		if count == maxEntries || c.Staged || generic && (!c.reads && anyRead || count > 0 && bytes+c.toolBytes() > entryBytes) {
			continue
		}
		count, bytes = count+1, bytes+c.toolBytes()
		if c.enter(); generic {
			c.Unlisted, c.Inferred["unlisted"] = c.bulkyArguments(), true
		}
	}
	if count == 0 {
		roots[0].enter()
	}
	gatherRoots(roots, func(head, c *call) bool { return head.Entry && !c.Entry })
}

// gatherRoots puts roots under the leading read of their tag where joins says so, and returns those that remain.
func gatherRoots(roots []*call, joins func(head, c *call) bool) []*call {
	groups := map[string][]*call{}
	for _, c := range roots {
		groups[c.Group] = append(groups[c.Group], c)
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		heads := slices.DeleteFunc(slices.Clone(groups[name]), func(c *call) bool { return !c.Entry })
		if len(heads) == 0 {
			heads = groups[name]
		}
		if head := lead(heads, 0); head != nil {
			head.adopt(slices.DeleteFunc(except(groups[name], head), func(c *call) bool { return !joins(head, c) }))
		}
	}
	return slices.DeleteFunc(roots, func(c *call) bool { return c.parent != nil })
}

// toolBytes estimates what a call's tool adds to tools/list.
func (c *call) toolBytes() int {
	const perTool, perPage, perView = 270, 260, 150
	n := perTool + len(c.ID) + len(c.Summary.Default()) + typeBytes(c.Args, 0)
	for _, name := range c.bulkyArguments() {
		n -= typeBytes(c.Args.Field(name).Type, 1)
	}
	if c.Page != nil {
		if n += perPage; c.Page.Full != nil {
			n += perView
		}
	}
	return n
}

// bulkyArguments returns the large optional structs of a read, such as the filters of a search by POST.
// A few of those would fill a generic catalog, so the tool leaves them to the read's manifest entry.
func (c *call) bulkyArguments() []string {
	const maxBytes = 400
	var names []string
	for _, f := range c.Args.Fields {
		if c.reads && f.Optional && isStruct(f.Type) && typeBytes(f.Type, 1) > maxBytes {
			names = append(names, f.Name)
		}
	}
	return names
}

func typeBytes(t *model.Type, depth int) int {
	const perType, perField, maxDepth = 20, 25, 3
	if t == nil || depth > maxDepth {
		return 0
	}
	n := perType + typeBytes(t.Base().Elem, depth+1)
	for _, value := range t.Enum() {
		n += len(value) + 1
	}
	for _, f := range t.Base().Fields {
		n += perField + len(f.Name) + len(f.Doc) + typeBytes(f.Type, depth+1)
	}
	return n
}

// enter makes a call an entry, with an example if a valid one can be made.
func (c *call) enter() {
	c.Entry, c.Inferred["entry"] = true, true
	if example := sampleStruct(c.Args, c.Samples, 0); example != "" {
		c.Examples, c.Inferred["examples"] = []model.JSON{example}, true
	}
}

func sampleStruct(t *model.Type, given map[string]model.JSON, depth int) model.JSON {
	var members []string
	for _, f := range t.Base().Fields {
		if !f.Required() {
			continue
		}
		value := given[f.Name]
		if value == "" || len(fit.Value(value, f.Type)) > 0 {
			value = sample(f.Name, f.Type, depth)
		}
		if value == "" {
			return ""
		}
		members = append(members, string(source.Quote(f.Name)+": "+value))
	}
	return model.JSON("{" + strings.Join(members, ", ") + "}")
}

// sample returns a value of a type, or "". A string is the argument's own name, which shows that it is to be replaced.
func sample(name string, t *model.Type, depth int) model.JSON {
	const maxDepth = 4
	if depth > maxDepth {
		return ""
	}
	least, _ := bounds(t)
	values := slices.Concat(t.Enum(), []model.JSON{
		source.Quote(name), "1", model.JSON(strconv.FormatFloat(least, 'f', -1, 64)), "false", `"2025-01-01T00:00:00Z"`, `"1"`, `"a"`,
		`"00000000-0000-0000-0000-000000000000"`,
	})
	switch t.Base().Kind {
	case model.List:
		values = []model.JSON{"[" + sample(name, t.Base().Elem, depth+1) + "]"}
	case model.Struct, model.Map:
		values = []model.JSON{sampleStruct(t, nil, depth+1)}
	}
	for _, value := range values {
		if value != "" && len(fit.Value(value, t)) == 0 {
			return value
		}
	}
	return ""
}
