package kinds

import (
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// evidence is what an operation's names and shapes say of it.
type evidence struct {
	*draft.Operation

	// tail holds the words of the path's last fixed part, which is where an action is named.
	tail      []string
	before    []string // the words of the fixed parts before it
	rpc       bool     // a dot or a colon comes before the tail, as in /users.list and /jobs:search
	afterHole bool     // a parameter comes right before the tail
	endsOpen  bool     // a parameter comes after the tail
	stored    bool     // what is at this path, or at an id below it, can be replaced or deleted

	name    []string // the words of the operationId, unless they only repeat the route
	summary []string

	byPath, byName, bySummary, byDescription verb
}

var (
	hole      = regexp.MustCompile(`\{[^{}/]*\}`)
	noise     = regexp.MustCompile(`\.(json|xml|ya?ml|php|aspx?|do|cgi)$|\([^()/]*\)`)
	pathPart  = regexp.MustCompile(`([/.:=]?)([^/.:=]+)`)
	version   = regexp.MustCompile(`^v?\d+$`)
	actionKey = regexp.MustCompile(`(?i)[?&](?:action|method|op|operation|cmd|command)(=[^&]+)`)
)

// shapeOf returns a path without its query or the names of its parameters.
func shapeOf(path string) string {
	path, _, _ = strings.Cut(path, "?")
	return strings.TrimRight(hole.ReplaceAllString(noise.ReplaceAllString(path, ""), "{}"), "/")
}

// gather reads an operation. Stored holds the shapes of the paths that take PUT, PATCH or DELETE.
func gather(op *draft.Operation, stored map[string]bool) evidence {
	path := shapeOf(op.Upstream.Path)
	e := evidence{Operation: op, stored: stored[path] || stored[path+"/{}"], summary: naming.LowerWords(op.Said.Summary)}
	if action := actionKey.FindStringSubmatch(op.Upstream.Path); action != nil {
		path += action[1]
	}
	for _, part := range pathPart.FindAllStringSubmatch(path, -1) {
		words := slices.DeleteFunc(withoutFillers(naming.LowerWords(part[2])), version.MatchString)
		switch {
		case part[2] == "{}":
			e.endsOpen = true
		case len(words) > 0:
			e.before, e.tail = append(e.before, e.tail...), words
			e.rpc, e.afterHole, e.endsOpen = part[1] != "/", e.endsOpen, false
		}
	}
	route := naming.LowerWords(op.Upstream.Method + " by " + op.Upstream.Path)
	adds := func(words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(route, word) })
	}
	if name := naming.LowerWords(op.Said.Name); adds(name) {
		e.name = withoutFillers(name)
	}
	e.byPath, e.byName, e.bySummary = verbOfName(e.tail), verbOfName(e.name), verbOfSentence(e.summary)
	sentence, _, _ := strings.Cut(op.Said.Description, ". ")
	description := naming.LowerWords(sentence)
	if e.byDescription = verbOfSentence(description); e.summary == nil {
		e.summary, e.bySummary = description, e.byDescription
	}
	return e
}

// called returns the first verb that passes a test, of the operationId and the summary.
func (e evidence) called(ok func(verb) bool) verb {
	for _, v := range []verb{e.byName, e.bySummary} {
		if ok(v) {
			return v
		}
	}
	return verb{}
}

func isRead(v verb) bool { return v.effect == reads }

// answers reports whether the operation declares a success of that status.
func (e evidence) answers(status string) bool { return slices.Contains(e.Said.Statuses, status) }

// hasArgument reports whether an argument outside the path has one of some plain names.
func (e evidence) hasArgument(names ...string) bool {
	return slices.ContainsFunc(e.Upstream.Params, func(p model.Param) bool { return p.In != "path" && slices.Contains(names, naming.Plain(p.Name)) })
}

var (
	selectors = strings.Fields("filter filters where query q search searchterm keyword keywords criteria sort sortby orderby")
	positions = strings.Fields("offset skip page pagenumber pagesize perpage pagetoken nexttoken cursor startcursor maxresults")
)

// selects reports whether the operation has the shape of a search: it takes a filter or a position, and answers with rows.
func (e evidence) selects() bool {
	return e.answersRows() && (e.hasArgument(selectors...) || e.hasArgument(positions...))
}

// answersRows reports whether the reply is a list, or a wrapper of one rather than a thing with an id.
func (e evidence) answersRows() bool {
	if e.Result == nil {
		return false
	}
	isList := func(f *model.Field) bool { return f.Type.Base().Kind == model.List }
	reply := e.Result.Base()
	return reply.Kind == model.List || reply.Field("id") == nil && slices.ContainsFunc(reply.Fields, isList)
}
