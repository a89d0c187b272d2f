package validators

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

// An inventor writes random types.
type inventor struct {
	*rand.Rand
	defs []string
}

// inventTypes returns n cases, and the definitions that they use.
func inventTypes(rng *rand.Rand, n int) string {
	in := &inventor{Rand: rng}
	var cases []string
	for i := range n {
		cases = append(cases, fmt.Sprintf("#CaseRandom%d: {%s}", i, in.fields(2)))
	}
	return strings.Join(append(in.defs, cases...), "\n") + "\n"
}

// and joins a base type with some of the constraints.
func (in *inventor) and(base string, constraints ...string) string {
	for _, c := range constraints {
		if in.IntN(3) == 0 {
			base += " & " + c
		}
	}
	return base
}

func (in *inventor) of(from ...string) string { return pick(in.Rand, from...) }

func (in *inventor) fields(depth int) string {
	var fields []string
	for _, name := range []string{"p", "q", `"r-s"`}[:1+in.IntN(3)] {
		typ, constant := in.typ(depth)
		switch in.IntN(8) {
		case 0:
			typ = "*null | " + typ
		case 1, 2:
			if constant != "" {
				typ = "*" + constant + " | " + typ
			}
		}
		fields = append(fields, name+in.of("", "", "?")+": "+typ)
	}
	return strings.Join(fields, ", ")
}

// typ returns a type, and a constant that may be its default or "".
func (in *inventor) typ(depth int) (typ, constant string) {
	typ, constant = in.shape(depth)
	if in.IntN(4) == 0 {
		name := fmt.Sprintf("#Random%d", len(in.defs))
		in.defs, typ = append(in.defs, name+": "+typ), name
	}
	if in.IntN(5) == 0 {
		typ += " | null"
	}
	return typ, constant
}

func (in *inventor) shape(depth int) (typ, constant string) {
	kinds := 7
	if depth > 0 {
		kinds = 12
	}
	switch in.IntN(kinds) {
	case 0:
		return in.and(in.of("int", "int8", "uint16"), in.of(">-2", ">=0", ">1.5"), in.of("<7", "<=9"), "!=3", "math.MultipleOf(2)"), in.of("0", "4", "-9")
	case 1:
		return in.and(in.of("float", "number"), in.of(">0", ">=-1.5"), in.of("<2.5", "<=4"), "!=1", "math.MultipleOf(0.5)"), in.of("0.5", "-9.5")
	case 2:
		return in.and("string", "strings.MinRunes(1)", "strings.MaxRunes(3)", in.of(`=~"^a"`, `strings.HasSuffix("z")`), `!~"b"`, `!="a"`), in.of(`""`, `"az"`)
	case 3:
		return in.of(`"a" | "ab"`, `"a" | =~"z$"`, `"" | strings.MinRunes(3) | =~"^a"`), in.of(`"a"`, `"zz"`)
	case 4:
		return in.of("1 | 2 | 5", "int & <0 | int & >5", "0 | int & >=4"), in.of("1", "0")
	case 5:
		return "bool", in.of("true", "false")
	case 6:
		return "time.Time", `"2030-01-31T09:00:00Z"`
	case 7:
		item, _ := in.typ(depth - 1)
		return in.and("[...("+item+")]", "list.MaxItems(2)"), "[]"
	case 8:
		item, _ := in.typ(0)
		return in.and("[...("+item+")]", "list.MinItems(1)", "list.UniqueItems()"), ""
	case 9:
		item, _ := in.typ(depth - 1)
		return in.and("{["+in.of("string", `=~"^a"`, "strings.MaxRunes(1)")+"]: "+item+"}", "struct.MaxFields(1)"), "{}"
	case 10:
		return "{" + in.fields(depth-1) + in.of("", "", ", ...") + "}", ""
	}
	return `{tag: "x", ` + in.fields(depth-1) + `} | {tag: "y", ` + in.fields(depth-1) + "}", ""
}
