package navigate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// place is a path, whatever its parameters are called.
type place struct {
	name      string
	hole      bool // its last segment is a parameter
	namespace bool // it only prefixes resources, as /api/v1 does
	depth     int
	holes     int // in the whole path
	parent    *place
	children  map[string]*place
	calls     []*call
	read      *call // the best of them that reads, or nil
}

const anyHole = "{}"

var (
	holePattern = regexp.MustCompile(`\{([^{}/]*)\}`)
	extension   = regexp.MustCompile(`\.(json|xml|ya?ml)$`)
	prefixName  = regexp.MustCompile(`^(apis?|rest|v?\d+((alpha|beta)\d*)?)$`)

	readVerbs  = strings.Fields("get list search find describe info show fetch query retrieve lookup filter paginate")
	writeVerbs = strings.Fields("create add update set delete remove")
)

func (c *call) path() string {
	path, _, _ := strings.Cut(c.Upstream.Path, "?")
	return path
}

// segments splits a path so that /pets.list, /pets:list and /listPets have the shape of /pets/list.
func segments(path string) []string {
	var all []string
	path = holePattern.ReplaceAllString(extension.ReplaceAllString(path, ""), "/"+anyHole+"/")
	for s := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune("/.:", r) }) {
		switch w := naming.LowerWords(s); {
		case s == anyHole:
			all = append(all, s)
		case len(w) > 1 && (slices.Contains(readVerbs, w[0]) || slices.Contains(writeVerbs, w[0])):
			all = append(all, singular(strings.Join(w[1:], " ")), w[0])
		case len(w) > 0:
			all = append(all, strings.Join(w, " "))
		}
	}
	return all
}

// add puts a call at its place below the root p.
func (p *place) add(c *call) {
	for _, name := range segments(c.path()) {
		if p.children[name] == nil {
			child := &place{name: name, hole: name == anyHole, depth: p.depth + 1, holes: p.holes, parent: p}
			if child.hole {
				child.holes++
			}
			if p.children == nil {
				p.children = map[string]*place{}
			}
			p.children[name] = child
		}
		p = p.children[name]
	}
	c.place, p.calls = p, append(p.calls, c)
	c.reads = c.Kind == model.Query && c.Upstream.Method != "HEAD" && c.Upstream.Method != "OPTIONS"
	if c.reads && (p.read == nil || c.Upstream.Method == "GET" && p.read.Upstream.Method != "GET") {
		p.read = c
	}
}

func (c *call) findHoles() {
	for _, match := range holePattern.FindAllStringSubmatch(c.path(), -1) {
		if i := slices.IndexFunc(c.Upstream.Params, func(p model.Param) bool { return p.In == "path" && p.Name == match[1] }); i >= 0 {
			c.holes = append(c.holes, c.Upstream.Params[i].Arg)
		}
	}
}

// meet returns the longest path that starts both.
func (p *place) meet(q *place) *place {
	for p != q {
		if p.depth < q.depth {
			p, q = q, p
		}
		p = p.parent
	}
	return p
}

func (p *place) holds(q *place) bool { return p.meet(q) == p }

// branchFrom returns the first named place of p that q's path lacks. It is nil if there is none, or if p lies below q.
func (p *place) branchFrom(q *place) *place {
	var branch *place
	for fork := p.meet(q); fork != q && p != fork; p = p.parent {
		if !p.hole {
			branch = p
		}
	}
	return branch
}

// collection returns the nearest place, from p upwards, that is named for a thing.
func (p *place) collection() *place {
	for p.parent != nil && (p.hole || slices.Contains(readVerbs, p.name) || slices.Contains(writeVerbs, p.name) || strings.HasPrefix(p.name, "by ")) {
		p = p.parent
	}
	return p
}

func (p *place) noun() string { return noun(p.collection().name) }

// atHole returns the place of a path's parameter, by its index.
func (p *place) atHole(i int) *place {
	for p.parent != nil && p.parent.holes > i {
		p = p.parent
	}
	return p
}
