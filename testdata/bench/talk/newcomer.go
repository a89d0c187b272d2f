package talk

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/waymark/waymark/testdata/offered"

	"example.com/bench/forge"
)

// surface is the name under which Gitea's document is imported.
const surface = "gitea"

// Surface is an MCP session with the imported server.
type Surface struct {
	Instructions string
	Tools        map[string]json.RawMessage // the tool list, by name
	Call         func(tool string, args json.RawMessage) (envelope json.RawMessage, err error)
}

// newcomer is Waymark's agent. It is competent, but knows only what this conversation has shown it.
type newcomer struct {
	conversation
	Surface
	shown     *shown
	described set // the ids whose descriptions it has read
}

// ThroughWaymark does the tasks as Waymark's agent.
func ThroughWaymark(server *forge.Server, s Surface) (Bill, error) {
	n := &newcomer{conversation{task: Opening}, s, newShown(), set{}}
	n.count(instructions, s.Instructions)
	n.shown.text.addWords(s.Instructions)
	for name, tool := range s.Tools {
		n.count(ToolList, string(tool))
		n.shown.text.addWords(string(tool))
		at(n.shown.args, offered.Spec(surface, name)).addNames(offered.At(offered.Parse(tool), "inputSchema.properties"))
	}
	return n.hold(server, n.play)
}

func (n *newcomer) play(p play) []string {
	if p.script == "" || n.Tools[surface+"_script"] == nil {
		return p.calls(n)
	}
	for _, s := range p.steps {
		n.prepare(s)
		n.learnFields(s, p.steps[0])
	}
	if err := n.shown.checkScript(p); err != nil {
		n.fail("%w", err)
	}
	result := n.send("script", object{"code": p.script}, results)
	if _, list := result.value.([]any); list {
		return result.texts("[*]")
	}
	return result.texts("")
}

// send calls a tool, counts the request and the answer, and returns the result. A refusal ends the conversation.
func (n *newcomer) send(tool string, args object, purpose Purpose) row {
	if n.err != nil {
		return row{}
	}
	for name := range args {
		if !n.shown.args[tool][name] {
			n.fail("the argument %s of the tool %s was never shown", name, tool)
		}
	}
	tool = surface + "_" + tool
	request := compact(args)
	answer, err := n.Call(tool, json.RawMessage(request))
	var parts struct {
		OK     bool
		Say    string
		Result json.RawMessage
	}
	if err != nil || json.Unmarshal(answer, &parts) != nil || !parts.OK {
		n.fail("%s %s: %v %.1500s", tool, request, err, answer)
		return row{}
	}
	if purpose == results {
		n.count(requests, tool+request)
		n.count(results, string(parts.Result))
		n.count(envelopes, strings.Replace(string(answer), string(parts.Result), "", 1))
	} else {
		n.count(purpose, tool+request)
		n.count(purpose, string(answer))
	}
	n.shown.text.addWords(string(answer))
	n.shown.offers(row{offered.Parse(answer)})
	if strings.Contains(parts.Say, `view "full"`) {
		at(n.shown.args, offered.Spec(surface, tool))["view"], at(n.shown.args, fmt.Sprint(args["id"]))["view"] = true, true
	}
	return row{offered.Parse(parts.Result)}
}

// prepare finds a step's operation and reads its description, as far as either is needed to call it.
func (n *newcomer) prepare(s step) {
	if !n.shown.text[s.id] {
		n.search(s)
	}
	if !n.shown.hasArgs(s) {
		n.describe(s.id)
	}
	if !n.shown.text[s.id] || !n.shown.hasArgs(s) {
		n.fail("%s with %s was never shown", s.id, compact(s.args))
	}
}

// search tries a step's few words, then all the task's, and then further pages for the few.
func (n *newcomer) search(s step) {
	const mostPages = 10
	task := forge.Tasks[n.task].Words
	said := set{}.addWords(strings.ToLower(task))
	if slices.ContainsFunc(strings.Fields(s.search), func(w string) bool { return !said[w] }) {
		n.fail("%q are not the task's own words", s.search)
	}
	ask := func(args object) row {
		page := n.send("ops", args, searches)
		for _, found := range page.rows("items[*]") {
			n.shown.about(found)
		}
		return page
	}
	page := ask(object{"q": s.search})
	if !n.shown.text[s.id] {
		ask(object{"q": task})
	}
	for pages := 1; pages < mostPages && !n.shown.text[s.id] && page.text("nextCursor") != ""; pages++ {
		page = ask(object{"q": s.search, "cursor": page.text("nextCursor")})
	}
}

func (n *newcomer) describe(id string) {
	if !n.described[id] {
		n.described[id] = true
		n.shown.about(n.send("manifest", object{"id": id}, descriptions))
	}
}

// invoke calls an operation by its own tool, or else by a generic one.
func (n *newcomer) invoke(s step) row {
	if n.Tools[surface+"_"+s.id] != nil {
		return n.send(s.id, s.args, results)
	}
	tool := "query"
	if s.writes() {
		tool = "run_op"
	}
	return n.send(tool, object{"id": s.id, "args": s.args}, results)
}

// narrow asks for only a step's fields, if each was shown.
// If only the outer part of a path was shown, it asks for all of that.
func (n *newcomer) narrow(s step) (narrowed step, ok bool) {
	paths := slices.Clone(s.fields)
	for i, path := range paths {
		if !n.shown.hasField(s.id, path) {
			paths[i], _, _ = strings.Cut(path, ".")
		}
		if !n.shown.hasField(s.id, paths[i]) {
			return s, false
		}
	}
	if len(paths) == 0 || !n.shown.text["_fields"] {
		return s, false
	}
	return s.with("_fields", paths), true
}

// one reads a whole thing if it does not know the fields, since a description would cost about as much.
func (n *newcomer) one(s step) row {
	n.prepare(s)
	s, _ = n.narrow(s)
	result := n.invoke(s)
	n.shown.result(things[s.id], nil, result.value)
	return result
}

// all reads a list's largest pages. It first looks up the fields of rows that are so wide as to have a brief view.
func (n *newcomer) all(s step) (rows []row) {
	const largest = 100
	n.prepare(s)
	if _, ok := n.narrow(s); !ok && n.shown.args[s.id]["view"] {
		n.learnFields(s, step{})
	}
	read, knewView := n.lean(s), n.shown.args[s.id]["view"]
	if n.shown.args[s.id]["limit"] {
		read = read.with("limit", largest)
	}
	rows = slices.Collect(n.rows(read))
	if knewView || len(rows) == 0 || n.shown.hasFields(s) {
		return rows
	}
	// The rows lack a field. Unless the answer told of a fuller view, the description must.
	n.prepare(s.with("view", "full"))
	if n.err != nil {
		return nil
	}
	return n.all(s)
}

// rows reads the pages of a list, as far as its rows are asked for.
func (n *newcomer) rows(s step) iter.Seq[row] {
	return func(yield func(row) bool) {
		for {
			page := n.invoke(s)
			n.shown.result(things[s.id], nil, offered.At(page.value, "items"))
			for _, r := range page.rows("items[*]") {
				if !yield(r) {
					return
				}
			}
			if page.text("has_more") != "true" {
				return
			}
			s = s.with("cursor", page.text("nextCursor"))
			n.prepare(s)
		}
	}
}

// lean returns the smallest read of a list that is sure to hold a step's fields.
func (n *newcomer) lean(s step) step {
	narrowed, ok := n.narrow(s)
	if !ok && len(s.fields) > 0 && n.shown.args[s.id]["view"] {
		return s.with("view", "full")
	}
	return narrowed
}

// learnFields reads until a step's fields have been shown: the description, and then
// one row after another. A step that is made for each issue takes those from outer.
func (n *newcomer) learnFields(s, outer step) {
	if !n.shown.hasFields(s) {
		n.describe(s.id)
	}
	switch {
	case n.shown.hasFields(s):
	case s.args["index"] == eachIssue:
		for _, issue := range n.all(outer) {
			n.learnFields(s.with("index", issue.number("number")), step{})
		}
	case !s.lists():
		n.one(s)
	default:
		s = s.with("limit", 1)
		n.prepare(s)
		for range n.rows(n.lean(s)) {
			if n.shown.hasFields(s) {
				break
			}
		}
	}
}
