package navigate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// chooseEntries marks the calls at which an agent may start. None needs a key that only the API
// could tell. Every list, search and create that needs none is one, and so is the read of a thing
// that a person can name. Any other such call is one only if no way leads to it.
func (a *api) chooseEntries(generic bool) {
	var others []*call
	reached := map[*call]bool{}
	for _, c := range a.calls {
		switch {
		case !a.needsNothing(c) || len(c.After) > 0:
		case c.isStart():
			a.enter(c, reached)
		default:
			others = append(others, c)
		}
	}
	slices.SortStableFunc(others, func(x, y *call) int {
		return cmp.Or(first(x.Kind == model.Query, y.Kind == model.Query), first(!x.Destructive, !y.Destructive), len(x.Segments())-len(y.Segments()))
	})
	for _, c := range others {
		if !reached[c] && !c.Destructive {
			a.enter(c, reached)
		}
	}
	if len(reached) == 0 { // a surface must have an entry, even if the audit then finds that it needs an id
		a.enter(slices.MinFunc(a.calls, func(x, y *call) int {
			return cmp.Or(first(len(x.After) == 0, len(y.After) == 0), first(x.Kind == model.Query, y.Kind == model.Query), len(x.Takes)-len(y.Takes))
		}), reached)
	}
	for _, c := range a.calls {
		if generic && c.Entry { // the instructions name the best of them, for far fewer bytes than a tool takes
			c.Expose, c.Inferred["expose"] = model.ExposeGeneric, true
		}
	}
}

// needsNothing reports whether a person could give every required argument of a call.
func (a *api) needsNothing(c *call) bool {
	return len(a.index.Needs(c.Spec)) == 0 && !slices.ContainsFunc(c.Args.Fields, func(f *model.Field) bool {
		words := naming.LowerWords(f.Name)
		return f.Required() && len(words) > 0 && slices.Contains(madeByAPI, naming.Singular(words[len(words)-1])) && f.Type.Enum() == nil &&
			takeOf(c.Operation, f) == nil && c.Upstream.Method != "POST"
	})
}

var (
	prefix    = regexp.MustCompile(`^(apis?|rest|v?\d+((alpha|beta)\d*)?)$`)
	listVerbs = strings.Fields("list search find query lookup filter paginate")
)

// madeByAPI end the names of arguments whose values nobody knows without asking.
var madeByAPI = []string{"id", "uuid", "guid", "sha", "token", "cursor"}

// isStart reports whether a task may well begin with a call that needs nothing.
func (c *call) isStart() bool {
	about, many := entity.About(c.Spec)
	var required []*model.Place
	mayTakeOne := false // documents often leave optional what a call cannot do without
	for _, take := range c.Takes {
		if take.Required {
			required = append(required, take)
		}
		mayTakeOne = mayTakeOne || len(take.Path.Steps) == 1
	}
	switch {
	case c.Destructive:
		return false
	case len(required) > 0:
		return about != nil && c.readsOne(about) && len(c.Segments()) <= len(required)+prefixWords(c)+1
	case c.Kind == model.Query:
		lists := slices.ContainsFunc(naming.LowerWords(c.Upstream.Path), func(word string) bool { return slices.Contains(listVerbs, word) })
		return !mayTakeOne || lists || entity.Searches(c.Spec) || many && len(c.Segments()) <= prefixWords(c)+2 && !strings.Contains(c.shape(), ".")
	}
	return !mayTakeOne || about != nil && !slices.ContainsFunc(c.Takes, func(take *model.Place) bool { return take.Key.Entity == about && take.Argument() == take.Key.Name })
}

// prefixWords counts the segments such as api and v1 with which a call's path begins.
func prefixWords(c *call) int {
	segments := c.Segments()
	if i := slices.IndexFunc(segments, func(s string) bool { return !prefix.MatchString(s) }); i >= 0 {
		return i
	}
	return len(segments)
}

// enter makes a call an entry, with an example if a valid one can be made, and notes all that it leads to.
func (a *api) enter(c *call, reached map[*call]bool) {
	c.Entry, c.Inferred["entry"] = true, true
	if example := sampleStruct(c.Args, c.Samples, 0); example != "" {
		c.Examples, c.Inferred["examples"] = []model.JSON{example}, true
	}
	queue := []*model.Spec{c.Spec}
	for ; len(queue) > 0; queue = queue[1:] {
		at := a.bySpec[queue[0]]
		if reached[at] {
			continue
		}
		reached[at] = true
		for _, m := range at.Moves {
			queue = append(queue, m.To)
		}
		for _, use := range at.uses {
			queue = append(queue, use.Calls()...)
		}
	}
}
