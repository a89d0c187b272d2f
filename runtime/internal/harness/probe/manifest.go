package probe

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/manifest"
)

// Manifest tells a client which spec a call reaches.
type Manifest struct {
	*manifest.Manifest

	byID   map[string]*Spec // and by former id
	byTool map[string][]*Spec
	routes func() []specRoute
}

type (
	// Spec is one call that the surface offers.
	Spec = manifest.Spec
	// Route is a method and a path by which a spec is reached.
	Route = manifest.Route
	// Move is a declared way from one spec to another.
	Move = manifest.Move
)

// ReadManifest reads a manifest.json. A spec or an error that offers the
// surface's fallback moves is left with no Moves, so that each move stands once.
func ReadManifest(path string) (*Manifest, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := manifest.Parse(path, data)
	if err != nil {
		return nil, err
	}
	m := &Manifest{Manifest: file, byID: map[string]*Spec{}, byTool: map[string][]*Spec{}}
	for _, spec := range m.Specs {
		if spec.Fallback {
			spec.Moves = nil
		}
		for i := range spec.Errors {
			if spec.Errors[i].Fallback {
				spec.Errors[i].Moves = nil
			}
		}
		m.byID[spec.ID], m.byTool[spec.Tool] = spec, append(m.byTool[spec.Tool], spec)
		for _, alias := range spec.Aliases {
			m.byID[alias.ID] = spec
			if alias.Tool != spec.Tool {
				m.byTool[alias.Tool] = append(m.byTool[alias.Tool], spec)
			}
		}
	}
	delete(m.byTool, "")
	m.routes = sync.OnceValue(m.compileRoutes)
	return m, nil
}

// ByTool returns the spec that a call to tool with args reaches, or nil. The manifest may be nil.
func (m *Manifest) ByTool(tool string, args *jsontree.Node) *Spec {
	if m == nil {
		return nil
	}
	if m.wraps(tool) {
		return m.byID[args.Get("id").Scalar()]
	}
	return pick(m.byTool[tool], args)
}

// pick chooses among the specs of one tool, as the server does.
func pick(shared []*Spec, args *jsontree.Node) *Spec {
	var plain *Spec
	for _, spec := range shared {
		given := args.Get(spec.Given)
		switch {
		case len(shared) == 1,
			spec.Action != "" && spec.Action == args.Get("action").Scalar(),
			spec.Given != "" && given != nil && given.Kind != jsontree.Null:
			return spec
		case spec.Action == "" && spec.Given == "":
			plain = spec
		}
	}
	return plain
}

type specRoute struct {
	pattern *regexp.Regexp
	literal int // the length of its fixed text
	spec    *Spec
}

var placeholder = regexp.MustCompile(`\{[^{}]+\}`)

func (m *Manifest) compileRoutes() []specRoute {
	var all []specRoute
	for _, spec := range m.Specs {
		routes := slices.Clone(spec.Routes)
		for _, alias := range spec.Aliases {
			routes = append(routes, alias.Routes...)
		}
		for _, r := range routes {
			parts := placeholder.Split(r.Method+" "+r.Path, -1)
			literal := len(strings.Join(parts, ""))
			for i := range parts {
				parts[i] = regexp.QuoteMeta(parts[i])
			}
			all = append(all, specRoute{regexp.MustCompile("^" + strings.Join(parts, "[^/]+") + "$"), literal, spec})
		}
	}
	return all
}

// ByRoute returns the spec that a request reaches, or nil. The manifest and the body may be nil.
func (m *Manifest) ByRoute(method, target string, body *jsontree.Node) *Spec {
	if m == nil {
		return nil
	}
	path, _, _ := strings.Cut(target, "?")
	if tool := strings.TrimPrefix(path, "/api/"); m.wraps(tool) {
		return m.ByTool(tool, body)
	}
	var best specRoute
	for _, r := range m.routes() {
		if r.literal > best.literal && r.pattern.MatchString(method+" "+path) {
			best = r
		}
	}
	return best.spec
}

// Destination returns the spec that an affordance leads to, or nil. The manifest may be nil.
func (m *Manifest) Destination(a Affordance) *Spec {
	if a.Tool == "" {
		return m.ByRoute(a.Method, a.Path, a.Args)
	}
	return m.ByTool(a.Tool, a.Args)
}
