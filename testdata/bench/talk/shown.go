package talk

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/testdata/offered"
)

// shown is what the server has shown an agent in one conversation. The agent may use nothing else.
type shown struct {
	text   set            // every word, and so every id
	args   map[string]set // by id: the names of arguments, and the values that they can be chosen from
	paths  map[string]set // by thing: the dotted paths in answers
	fields map[string]set // by thing: the outermost fields, from descriptions
	pairs  set            // a field and one within it, as in user.login, from any answer
}

type set map[string]bool

func newShown() *shown {
	return &shown{text: set{}, args: map[string]set{}, paths: map[string]set{}, fields: map[string]set{}, pairs: set{}}
}

func at(sets map[string]set, key string) set {
	if sets[key] == nil {
		sets[key] = set{}
	}
	return sets[key]
}

var word = regexp.MustCompile(`\w+`)

// addWords adds the words of a text. The name of a tool also shows the id in it.
func (s set) addWords(text string) set {
	for _, w := range word.FindAllString(text, -1) {
		s[w], s[offered.Spec(surface, w)] = true, true
	}
	return s
}

// addNames adds the keys and words of a schema or a signature, but not those of its prose.
func (s set) addNames(value any) {
	switch v := value.(type) {
	case string:
		s.addWords(v)
	case []any:
		for _, item := range v {
			s.addNames(item)
		}
	case object:
		for key, member := range v {
			if _, prose := member.(string); !prose || key != "description" {
				s.addWords(key).addNames(member)
			}
		}
	}
}

// about learns from a search's row or a description.
func (s *shown) about(spec row) {
	id := spec.text("id")
	for _, key := range []string{"args", "needs"} {
		at(s.args, id).addNames(offered.At(spec.value, key))
	}
	at(s.fields, things[id]).addWords(spec.text("returns"))
}

// offers learns the arguments that an answer's affordances and uses give.
func (s *shown) offers(envelope row) {
	for _, move := range envelope.rows("affordances[*]") {
		id, args := offered.Spec(surface, move.text("tool")), move.rows("args")
		if id == "query" || id == "run_op" {
			id, args = move.text("args.id"), move.rows("args.args")
		}
		given, _ := final(args).value.(object)
		for name := range given {
			at(s.args, id)[name] = true
		}
		at(s.args, id).addWords(move.text("needs[*]"))
	}
	for _, use := range envelope.rows("uses[*]") {
		bound, _ := final(use.rows("bind")).value.(object)
		for _, call := range use.texts("calls[*]") {
			for name := range bound {
				at(s.args, offered.Spec(surface, call))[name] = true
			}
		}
	}
}

// result learns the fields of a thing, from a value that lies at a path within it.
func (s *shown) result(thing string, path []string, value any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			s.result(thing, path, item)
		}
	case object:
		for key, member := range v {
			inner := append(slices.Clip(path), key)
			at(s.paths, thing)[strings.Join(inner, ".")] = true
			s.pairs[strings.Join(inner[max(0, len(inner)-2):], ".")] = true
			s.result(thing, inner, member)
		}
	}
}

// hasArgs reports whether all of a step's arguments were shown, and the values of a list's filters too.
func (s *shown) hasArgs(st step) bool {
	for name, value := range st.args {
		choice := st.id == "issue_list_issues" && (name == "state" || name == "type")
		if name == "_fields" {
			continue // every query takes it, and narrow sees that it was shown
		}
		if !s.args[st.id][name] || choice && !s.args[st.id][fmt.Sprint(value)] {
			return false
		}
	}
	return true
}

// hasField reports whether a path of one or two steps was shown in what an operation gives.
func (s *shown) hasField(id, path string) bool {
	paths, fields := s.paths[things[id]], s.fields[things[id]]
	outer, _, nested := strings.Cut(path, ".")
	return paths[path] || (paths[outer] || fields[outer]) && (!nested || s.pairs[path])
}

func (s *shown) hasFields(st step) bool {
	return !slices.ContainsFunc(st.fields, func(path string) bool { return !s.hasField(st.id, path) })
}

var (
	scriptCall     = regexp.MustCompile(`\b(?:call|rows)\((?:"(\w+)", \{([^}]*)\})?`)
	scriptArgument = regexp.MustCompile(`(\w+): `)
	scriptProperty = regexp.MustCompile(`[\w)\]?\n]\.([a-z]\w*)`)
	javaScript     = set{}.addWords("add entries filter flatMap includes length map match some sort test")
)

// checkScript fails if a script makes a call or reads a field that is not in its play's steps, or sends an argument that was not shown.
func (s *shown) checkScript(p play) error {
	for _, call := range scriptCall.FindAllStringSubmatch(p.script, -1) {
		if !slices.ContainsFunc(p.steps, func(st step) bool { return st.id == call[1] }) {
			return fmt.Errorf("the script's %s is not among its steps", call[0])
		}
		for _, argument := range scriptArgument.FindAllStringSubmatch(call[2], -1) {
			if !s.args[call[1]][argument[1]] {
				return fmt.Errorf("the argument %s of %s was never shown", argument[1], call[1])
			}
		}
	}
	fields := set{}
	for _, st := range p.steps {
		if !s.hasFields(st) {
			return fmt.Errorf("the fields %v of %s were never shown", st.fields, st.id)
		}
		fields.addNames(strings.Join(st.fields, " "))
	}
	for _, property := range scriptProperty.FindAllStringSubmatch(p.script, -1) {
		if !fields[property[1]] && !javaScript[property[1]] {
			return fmt.Errorf("the script's field %s is not among those of its steps", property[1])
		}
	}
	return nil
}
