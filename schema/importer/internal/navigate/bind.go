package navigate

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

var (
	keyWords = strings.Fields("id uuid uid sid gid number index key slug sha name code login")
	// nameFields hold what a parameter such as {user} or {branch} takes.
	nameFields = strings.Fields("login username slug key name id")
)

// way is a move in the making.
type way struct {
	to      *call
	args    []*model.Binding
	fromRow bool // some argument comes from the subject
	open    int  // parameters of the path that stay unbound
}

// wayTo binds what it can of a destination's required arguments.
// With same, the subject is known to be the thing that the destination's path names.
func (c *call) wayTo(to *call, same bool) way {
	w := way{to: to}
	shared := c.place.meet(to.place).holes
	for _, f := range to.Args.Fields {
		if !f.Required() || !fit.Scalar(f.Type) {
			continue
		}
		var source string
		switch i := slices.Index(to.holes, f.Name); {
		case i >= 0 && i < shared && i < len(c.holes):
			source = c.carryHole(to, i)
		case i >= 0:
			source = c.fillHole(to, i, same)
		default:
			source = c.fillOther(to, f)
		}
		if source != "" {
			w.args = append(w.args, &model.Binding{Name: f.Name, Path: &model.Path{Source: source}})
			w.fromRow = w.fromRow || !strings.HasPrefix(source, "args")
		} else if slices.Contains(to.holes, f.Name) {
			w.open++
		}
	}
	return w
}

func (c *call) argument(own, wanted *model.Field) string {
	if own == nil || !own.Required() || fit.Type(own.Type, wanted.Type) != nil {
		return ""
	}
	return join("args", own.Name)
}

// carryHole passes on a parameter of the path that two calls share, unless their names show that it means something else.
func (c *call) carryHole(to *call, i int) string {
	own, wanted := c.Args.Field(c.holes[i]), to.Args.Field(to.holes[i])
	a, b := naming.Plain(own.Name), naming.Plain(wanted.Name)
	if !strings.HasSuffix(a, b) && !strings.HasSuffix(b, a) &&
		(to.place.atHole(i).parent.hole || slices.Contains(keyWords, a) && slices.Contains(keyWords, b)) {
		return ""
	}
	source := c.argument(own, wanted)
	if source == "" && c.subject.rows == "" && c.place == to.place.atHole(i) { // the reply may have it with the right type
		return c.subject.find(wanted.Name, c.place.noun(), wanted.Type, true)
	}
	return source
}

// fillHole finds the value of a parameter that lies beyond the path which two calls share.
func (c *call) fillHole(to *call, i int, same bool) string {
	f, at := to.Args.Field(to.holes[i]), to.place.atHole(i)
	name := to.Param(f.Name).Name
	// Of /repos/{owner}/{repo}, only the last names the thing itself.
	last := i+1 == len(to.holes) || to.place.atHole(i+1).parent != at
	itself := last && (same && i+1 == len(to.holes) || c.place.collection() == at.collection() ||
		c.subject.called(at.noun()) && c.place.meet(at).holes >= at.collection().holes)
	if source := c.subject.find(name, at.noun(), f.Type, itself); source != "" {
		return source
	}
	if slices.Contains(keyWords, naming.Plain(name)) { // the id of one thing is not that of another
		return ""
	}
	return c.argument(c.Args.Field(f.Name), f)
}

// fillOther finds the value of an argument outside the path. What a write is to store is left to the agent.
func (c *call) fillOther(to *call, f *model.Field) string {
	w := naming.LowerWords(f.Name)
	if len(w) == 0 {
		return ""
	}
	bare, keyed := slices.Contains(keyWords, naming.Plain(f.Name)), slices.Contains([]string{"id", "uuid", "sid"}, w[len(w)-1])
	// Calls such as /pets.list and /pets.feed name their thing by an argument.
	sibling := !to.place.hole && to.place != c.place && (c.place.collection() == to.place.collection() || c.place.collection() == to.place.parent)
	names := sibling && (c.subject.called(noun(f.Name)) && singular(naming.Plain(f.Name)) == naming.Plain(f.Name) || bare && (keyed || to.reads)) ||
		keyed && len(w) > 1 && c.subject.called(singular(w[len(w)-2]))
	if !names && (bare || !to.reads && !keyed) || to.place.name == "create" && sibling {
		return ""
	}
	if source := c.argument(c.Args.Field(f.Name), f); source != "" {
		return source
	}
	if !names {
		return ""
	}
	return c.subject.find(f.Name, to.place.noun(), f.Type, true)
}

// find returns the path of the value for a parameter, in a collection of some noun.
// With itself, the parameter names the subject; without, something that the subject refers to.
func (s subject) find(name, of string, want *model.Type, itself bool) string {
	fits := func(t *model.Type) bool { return isKey(t) && fit.Type(t, want) == nil }
	w := naming.LowerWords(name)
	if len(w) == 0 || s.typ == nil {
		return ""
	}
	if itself && fits(s.typ) {
		return s.path
	}
	keys := []string{w[len(w)-1]}
	switch key := keys[0]; {
	case key == "index":
		keys = append(keys, "number")
	case key == "ref":
		keys = append(keys, "sha")
	case strings.HasSuffix(key, "path"):
		keys = []string{"path"}
	case key == "pk":
		keys = append(keys, "id")
	case len(w) == 1 && slices.Contains(keyWords, key):
	case slices.Contains(keyWords, key):
		if !itself {
			of = singular(w[len(w)-2])
		}
	case itself && field(s.typ, is(model.String), "id") != nil && field(s.typ, isKey, "login", "username", "slug") == nil:
		keys = []string{"id", "name"}
	default:
		if keys = nameFields; !itself {
			of = singular(key)
		}
		if strings.HasSuffix(key, "name") {
			keys = []string{"login", "username", "name"}
		}
	}
	exact := []string{of + keys[0]}
	if itself || !slices.Contains(keyWords, naming.Plain(name)) {
		exact = []string{naming.Plain(name), of + keys[0]}
	}
	if itself {
		exact = append(exact, keys...)
	}
	if f := field(s.typ, fits, exact...); f != nil {
		return join(s.path, f.Name)
	}
	for _, outer := range s.typ.Base().Fields {
		var f *model.Field
		switch {
		case naming.Plain(outer.Name) == "metadata":
			f = field(outer.Type, fits, exact...)
		case !itself && akin(naming.Plain(outer.Name), of):
			f = field(outer.Type, fits, keys...)
		}
		if f != nil {
			return join(s.path, outer.Name, f.Name)
		}
	}
	return ""
}
