package cuetype

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"github.com/waymark/waymark/schema/model"
)

// bound expands a comparison with one operand, such as >=1 or =~"x".
func (r *Reader) bound(v cue.Value, op cue.Op, operand cue.Value) set {
	kind := operand.Kind()
	if kind == cue.BottomKind || kind&(cue.ListKind|cue.StructKind|cue.BytesKind) != 0 {
		return r.refuse(v, ruleUnenforceable, "%s needs a constant string, number, boolean or null; write one, or check the value in the handler", op)
	}
	c := choice{kinds: kind}
	if kind&cue.NumberKind != 0 {
		c.kinds = cue.NumberKind
	}
	switch op {
	case cue.NotEqualOp:
		if kind == cue.NullKind {
			return one(choice{kinds: jsonKinds &^ cue.NullKind})
		}
		c.rules.Not = []model.JSON{scalar(operand)}
	case cue.EqualOp:
		if kind != cue.NullKind {
			c.constant = scalar(operand)
		}
	case cue.RegexMatchOp, cue.NotRegexMatchOp:
		pattern, err := operand.String()
		if err == nil {
			_, err = regexp.Compile(pattern)
		}
		if err != nil {
			return r.refuse(v, ruleInvalid, "%s needs a regular expression in RE2 syntax: %v", op, err)
		}
		if op == cue.RegexMatchOp {
			c.rules.Patterns = []string{pattern}
		} else {
			c.rules.NotPatterns = []string{pattern}
		}
	case cue.GreaterThanOp, cue.GreaterThanEqualOp, cue.LessThanOp, cue.LessThanEqualOp:
		if c.kinds != cue.NumberKind {
			return r.refuse(v, ruleUnenforceable, "%s%s orders values that are not numbers, which cannot be enforced; write a pattern with =~, or check it in the handler", op, scalar(operand))
		}
		b := &model.Bound{Value: scalar(operand), Exclusive: op == cue.GreaterThanOp || op == cue.LessThanOp}
		if op == cue.GreaterThanOp || op == cue.GreaterThanEqualOp {
			c.rules.Min = b
		} else {
			c.rules.Max = b
		}
	default:
		return r.computed(v, nil)
	}
	return one(c)
}

// call expands a call of a builtin; args starts with the function.
func (r *Reader) call(v cue.Value, src ast.Node, args []cue.Value) set {
	var name string
	if call, ok := src.(*ast.CallExpr); ok {
		name = imported(call.Fun)
	}
	if name == "" {
		name = fmt.Sprint(args[0])
	}
	if name == "close" && len(args) == 2 {
		s := r.expand(args[1])
		if len(s.choices) == 1 && !s.branched && s.choices[0].hasObject() && s.choices[0].via == nil {
			s.choices = slices.Clone(s.choices)
			s.choices[0].object = v
		}
		return s
	}
	if isConstant(v) {
		return r.computed(v, src)
	}
	return r.builtin(v, name, args[1:])
}

// builtin expands a validator, or refuses it by name.
func (r *Reader) builtin(v cue.Value, name string, args []cue.Value) set {
	name = strings.TrimSuffix(name, "()")
	if s, ok := r.validator(v, name, args); ok {
		return s
	}
	return r.refuse(v, ruleUnenforceable, "%s cannot be enforced; %s", name, instead(name))
}

// instead says what to write in place of a builtin that cannot be enforced.
func instead(name string) string {
	switch pkg, _, _ := strings.Cut(name, "."); pkg {
	case "matchN", "matchIf":
		return "write a disjunction with |, of structs told apart by a constant string field, or check it in the handler"
	case "list":
		return "write [...T] with list.MinItems, list.MaxItems or list.UniqueItems, or check it in the handler"
	case "time":
		return "write time.Time, time.Format(layout) or a pattern with =~"
	case "math":
		return "write bounds or math.MultipleOf, or check it in the handler"
	}
	return "write a pattern with =~, or check it in the handler"
}

// validator expands a builtin that can be enforced; ok is false for any other.
func (r *Reader) validator(v cue.Value, name string, args []cue.Value) (s set, ok bool) {
	switch {
	case name == "time.Time" && len(args) == 0:
		return one(choice{kinds: cue.StringKind, time: true}), true
	case name == "list.UniqueItems" && len(args) == 0:
		return one(choice{kinds: cue.ListKind, rules: model.Rules{Unique: true}}), true
	case len(args) != 1:
		return set{}, false
	}
	arg := args[0]
	switch name {
	case "strings.MinRunes", "strings.MaxRunes":
		return r.length(v, name, cue.StringKind, arg), true
	case "list.MinItems", "list.MaxItems":
		return r.length(v, name, cue.ListKind, arg), true
	case "struct.MinFields", "struct.MaxFields":
		return r.length(v, name, cue.StructKind, arg), true
	case "math.MultipleOf":
		if arg.Kind()&cue.NumberKind == 0 || rational(scalar(arg)).Sign() == 0 {
			return r.refuse(v, ruleInvalid, "%s needs a constant number other than 0", name), true
		}
		step := model.JSON(strings.TrimPrefix(string(scalar(arg)), "-"))
		return one(choice{kinds: cue.NumberKind, rules: model.Rules{MultipleOf: step}}), true
	case "strings.HasPrefix", "strings.HasSuffix", "strings.Contains", "time.Format":
		text, err := arg.String()
		if err != nil || name == "time.Format" && text == "" {
			return r.refuse(v, ruleInvalid, "%s needs a constant string", name), true
		}
		return one(choice{kinds: cue.StringKind, rules: textRules(name, text)}), true
	}
	return set{}, false
}

func textRules(name, text string) model.Rules {
	pattern := regexp.QuoteMeta(text)
	switch name {
	case "time.Format":
		return model.Rules{Layout: text}
	case "strings.HasPrefix":
		pattern = "^" + pattern
	case "strings.HasSuffix":
		pattern += "$"
	}
	return model.Rules{Patterns: []string{pattern}}
}

func (r *Reader) length(v cue.Value, name string, kind cue.Kind, arg cue.Value) set {
	n64, err := arg.Int64()
	if err != nil || n64 < 0 || n64 >= 1<<31 {
		return r.refuse(v, ruleInvalid, "%s needs a constant whole number from 0 to %d", name, 1<<31-1)
	}
	c, n := choice{kinds: kind}, int(n64)
	if strings.Contains(name, ".Max") {
		c.rules.MaxLen = &n
	} else if n > 0 {
		c.rules.MinLen = &n
	}
	return one(c)
}

// isConstant tells a builtin's result from a validator, which may look concrete.
func isConstant(v cue.Value) bool {
	if v.Kind()&(cue.ListKind|cue.StructKind) != 0 {
		_, err := v.MarshalJSON()
		return err == nil && !isCall(v.Eval().Syntax())
	}
	return v.Kind()&(jsonKinds|cue.BytesKind) != 0
}

// isStandard reports whether a name from imported is in CUE's own library.
func isStandard(name string) bool { return strings.Count(name, ".") == 1 }

// imported returns "path.Name" for a member of an imported package, or "".
func imported(n ast.Node) string {
	sel, ok := n.(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	pkg, ok := sel.X.(*ast.Ident)
	if !ok {
		return ""
	}
	spec, ok := pkg.Node.(*ast.ImportSpec)
	if !ok {
		return ""
	}
	path, _ := strconv.Unquote(spec.Path.Value)
	name, _, _ := ast.LabelName(sel.Sel)
	return path + "." + name
}
