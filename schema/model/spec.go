package model

import "github.com/waymark/waymark/schema/diag"

// SpecKind says what a call does to the world.
type SpecKind string

// A Query reads, an Op writes and an Action steers.
const (
	Query  SpecKind = "query"
	Op     SpecKind = "op"
	Action SpecKind = "action"
)

// Expose says how a spec is reached over MCP.
type Expose string

// The values of a spec's expose key.
const (
	ExposeTool    Expose = "tool"
	ExposeGeneric Expose = "generic"
	ExposeHTTP    Expose = "http"
)

// Spec is one call that a surface offers.
type Spec struct {
	Pos            diag.Pos
	ID             string
	Kind           SpecKind
	Summary        Text
	Group          string
	Scope          string // "" is open to every admitted caller
	Entry          bool
	Destructive    bool
	Idempotent     bool // always true of a query
	Staged         bool // Args then ends with confirm
	MaxAnswerBytes int  // 0 for the surface's
	Keywords       []string
	Deprecated     Text
	Expose         Expose

	// Handler says what produces the result. The loader never leaves it nil.
	Handler Handler
	// Planned marks a spec that is declared but not built: it gets no Go code, tool
	// or route. It is no kind of handler, because a planned spec still says which
	// handler it will have, and a machine's verb still gives it its types.
	Planned bool

	Tool   *Tool  // nil when the spec has no tool of its own
	Action string // the value of "action" that picks this spec in a shared tool
	Given  string // the argument whose presence picks this spec in a shared tool

	Routes  []Route // the first is the one that affordances prefer; none when Planned
	Aliases []Alias

	// Args is a struct or a reference to one. With Page it is a struct that ends
	// with limit and cursor. It never holds lang or action.
	Args *Type
	// Result is an empty struct when the spec declares none. With Page it is a
	// struct that starts with items, has_more and nextCursor.
	Result   *Type
	Delta    *Type // nil when the spec declares none
	Preview  *Type // of a staged op; nil for the runtime's own
	Page     *Page
	Unlisted []string // optional arguments, lang among them, that the tool does not advertise
	Examples []JSON   // objects that fit Args

	Say      Sentence
	Moves    []*Move  // with Fallback, the surface's fallback moves less those to this spec
	Fallback bool     // the spec has no nextMoves key
	Errors   []*Error // by code
	After    []*Spec
}

// Alias is a former id that still answers.
type Alias struct {
	Pos    diag.Pos
	ID     string
	Tool   string  // the tool name that the id had; "" for a spec without a tool, or whose tool has that name
	Routes []Route // the default route that the id had, when the spec uses its own default
}

// Route is an HTTP method and a path template. A segment of Path is a literal,
// or one {argument} with optional literal text before and after it.
type Route struct {
	Pos    diag.Pos
	Method string
	Path   string
	Params []string // the arguments in Path, in order
}

// HasBody reports whether the arguments outside the path travel as a JSON body
// rather than in the query.
func (r Route) HasBody() bool { return r.Method != "GET" && r.Method != "DELETE" }

// Page says that a query answers in pages.
type Page struct {
	Of           *Type
	Full         *Type // a struct with every field of Of, or nil. With it, Args has view; Result still lists Of.
	Default, Max int
}

// Error is a refusal that a spec's handler may return. Its code may be one of
// the runtime's, which gives that code a sentence and moves.
type Error struct {
	Pos      diag.Pos
	Code     string
	Status   int
	Say      Sentence // over args and working_set
	Moves    []*Move  // with Fallback, the surface's fallback moves
	Fallback bool     // the error has no nextMoves key
}

// BuiltinStatus maps the runtime's error codes to their HTTP statuses.
var BuiltinStatus = map[string]int{
	"invalid_argument": 400,
	"unauthenticated":  401,
	"forbidden":        403,
	"not_found":        404,
	"conflict":         409,
	"too_large":        413,
	"rate_limited":     429,
	"internal":         500,
	"not_implemented":  501,
	"upstream":         502,
	"timeout":          504,
}
