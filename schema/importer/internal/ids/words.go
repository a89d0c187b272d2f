package ids

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/schema/naming"
)

var (
	notWord      = regexp.MustCompile(`[^\pL\pN_]`)
	methodSuffix = regexp.MustCompile(`_(get|head|options|post|put|patch|delete)$`)
	usingMethod  = regexp.MustCompile(`(.)Using(GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE)(_?\d+)?$`)
	controller   = regexp.MustCompile(`^([A-Z]\w*?)Controller(V\d+)?[_.](\w)`)
	modulePath   = regexp.MustCompile(`^(\w+\.)*controllers\.(\w+\.)+(\w+_\w+)$`)

	// bareVerbs say too little to be an id by themselves.
	bareVerbs = strings.Fields("get list read show index find search count create add post update put patch edit delete remove")
)

// Plain returns an operationId without what a web framework added to the name that its author chose.
func (o Operation) Plain() string {
	// FastAPI adds the path and the method, as in read_flow_flows__id__get.
	if rest := methodSuffix.ReplaceAllString(o.OperationID, ""); rest != o.OperationID {
		name, ok := strings.CutSuffix(rest, notWord.ReplaceAllString(o.Path, "_"))
		switch words := naming.LowerWords(name); {
		case !ok || len(words) == 0:
		case len(words) == 1 && slices.Contains(bareVerbs, words[0]):
			literals, _ := o.segments()
			return strings.Join(append(words, literals[max(len(literals)-1, 0):]...), "_")
		case len(words) > 1 || strings.Contains(o.OperationID, "__") || strings.EqualFold(o.Summary, name) || strings.Contains(o.Path, name):
			return name
		}
	}
	// Some tools only spell out the route, as in GET_movie-movie_id-credits. Its parameters add nothing but length.
	if literals, parameters := o.segments(); len(literals) > 0 && len(parameters) > 0 && snake(o.OperationID) == snake(o.Method+" "+o.Path) {
		return strings.Join(append([]string{snake(o.Method)}, literals...), "_")
	}
	name := usingMethod.ReplaceAllString(o.OperationID, "$1") // Springfox: getUserUsingGET_1
	name = controller.ReplaceAllString(name, "${1}${2}_$3")   // NestJS and LoopBack: UsersController_findAll
	return modulePath.ReplaceAllString(name, "$3")            // Connexion: app.controllers.users.get_user
}

// segments returns the fixed parts of the path and the names of its parameters, each in snake case.
func (o Operation) segments() (literals, parameters []string) {
	for segment := range strings.SplitSeq(o.Path, "/") {
		switch name := snake(segment); {
		case name == "":
		case strings.HasPrefix(segment, "{") && strings.HasSuffix(segment, "}"):
			parameters = append(parameters, name)
		default:
			literals = append(literals, name)
		}
	}
	return literals, parameters
}

// snake returns a name in snake case, less every letter that an id cannot hold.
func snake(name string) string {
	return strings.Join(naming.LowerWords(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return ' '
		}
		return r
	}, name)), "_")
}

// spell returns the id that a name gives. Without a name, the method and the path give it.
func (o Operation) spell(name string) string {
	id := snake(name)
	if id == "" {
		id = snake(o.Method + " " + strings.ReplaceAll(o.Path, "{", "by "))
	}
	if unicode.IsDigit(rune(id[0])) {
		id = snake(o.Method) + "_" + id
	}
	return id
}
