package cuetype_test

import (
	"fmt"
	"strings"
	"testing"

	"cuelang.org/go/cue"
)

const variants = `, #A: {kind: "a", n: *1 | int}, #B: {kind: "b", s: string}`

const variantDefs = `; A=struct{kind:string(in["a"]) n:int=1}; B=struct{kind:string(in["b"]) s:string}`

// Each case is the rest of the line "x", then the field as read and the definitions it uses.
var fieldCases = [][2]string{
	{`: string`, `:string`},
	{`?: bool`, `?:bool`},
	{`!: *1 | int`, `:int`},
	{`?: *1 | int`, `:int=1`},
	{`: number`, `:float`},
	{`: float & >0 & <=1.50`, `:float(>0 <=1.5)`},
	{`: float64`, `:float`},
	{`: float32`, `:float(>=-3.4028234663852885981170418348451692544e+38 <=3.4028234663852885981170418348451692544e+38)`},
	{`: >=1`, `:float(>=1)`},
	{`: int & >-1.5 & <10 & !=3 & !=3.5`, `:int(not[3] >=-1 <=9)`},
	{`: int8`, `:int(>=-128 <=127)`},
	{`: uint32 & >5`, `:int(>=6 <=4294967295)`},
	{`: uint64`, `:int(>=0)`},
	{`: int64`, `:int`},
	{`: uint`, `:int(>=0)`},
	{`: int & <=9007199254740993`, `:int(<=9007199254740993)`},
	{`: int & math.MultipleOf(4) & math.MultipleOf(6)`, `:int(*12)`},
	{`: math.MultipleOf(0.25)`, `:float(*0.25)`},
	{`: int & <0 | float & >1`, `:float(<0 *1)(>1)`},
	{`: time.Time`, `:time`},
	{`: string & time.Time | null`, `:time|null`},
	{`: *"2026-01-01T00:00:00Z" | time.Time`, `:time="2026-01-01T00:00:00Z"`},
	{`: *"" | time.Time`, `:string(in[""])(layout 2006-01-02T15:04:05.999999999Z07:00)=""`},
	{`: time.Format(time.RFC3339Date)`, `:string(layout 2006-01-02)`},
	{`: "a"`, `:string(in["a"])`},
	{`: true`, `:bool(in[true])`},
	{`: *false | true`, `:bool=false`},
	{`: "b" | *"<a>" | null`, `:string(in["b" "<a>"])|null="<a>"`},
	{`: 1 | 2.50 | -3`, `:float(in[1 2.5 -3])`},
	{`: ("a" | "b" | "c") & !="b"`, `:string(in["a" "c"])`},
	{`: *1 | int & >=1 & <=5`, `:int(>=1 <=5)=1`},
	{`: *0 | int & >=1`, `:int(in[0])(>=1)=0`},
	{`: *"" | strings.MinRunes(2)`, `:string(in[""])(len>=2)=""`},
	{`: *"" | =~"^a"`, `:string(in[""])(~[^a])=""`},
	{`: *3 | int & math.MultipleOf(2)`, `:int(in[3])(*2)=3`},
	{`: *1 | float`, `:float=1`},
	{`: *null | string`, `:string|null=null`},
	{`: =~"a" & !~"b" & !="" & strings.MaxRunes(3)`, `:string(not[""] len<=3 ~[a] !~[b])`},
	{`: strings.HasPrefix("a.") & strings.HasSuffix("z") & strings.Contains("+")`, `:string(~[^a\. z$ \+])`},
	{`: _`, `:any`},
	{`: *{a: 1} | _`, `:any={"a":1}`},
	{`: #J, #J: _`, `:any`},
	{`: [...string]`, `:list{...string}`},
	{`: [...]`, `:list{...any}`},
	{`: []`, `:list{...any}(len<=0)`},
	{`: [...int] | null`, `:list{...int}|null`},
	{`: [...(*1 | int)]`, `:list{...int}`},
	{`: *[] | [...string]`, `:list{...string}=[]`},
	{`: *[] | [...string] | null`, `:list{...string}|null=[]`},
	{`: *["a"] | [...string] & list.MaxItems(2)`, `:list{...string}(len<=2)=["a"]`},
	{`: [...int] & list.MinItems(1) | *[1]`, `:list{...int}(len>=1)=[1]`},
	{`: (*[] | [...int]) & list.MinItems(1)`, `:list{...int}(len>=1)`},
	{`: [int, int, ...int]`, `:list{...int}(len>=2)`},
	{`: [...int] & [...>0] & list.UniqueItems & list.MinItems(1)`, `:list{...int(>=1)}(len>=1 unique)`},
	{`: [...int] & list.UniqueItems()`, `:list{...int}(unique)`},
	{`: [string]: int`, `:map{...int}`},
	{`: {...}`, `:map{...any}`},
	{`: {}`, `:struct`},
	{`: {[=~"^a" & strings.MaxRunes(3)]: int} & struct.MinFields(1)`, `:map{key string(len<=3 ~[^a]) ...int}(len>=1)`},
	{`: {struct.MaxFields(2), [#K]: bool}, #K: "a" | "b"`, `:map{key string(in["a" "b"]) ...bool}(len<=2)`},
	{`: *{} | {[string]: int}`, `:map{...int}={}`},
	{`: *{a: 1} | {[string]: int}`, `:map{...int}={"a":1}`},
	{`: {a: int, ...}`, `:struct{a:int ...any}`},
	{`: {a: int, [string]: >0}`, `:struct{a:int(>=1) ...float(>0)}`},
	{`: close({a: int})`, `:struct{a:int}`},
	{`: {a: int, b?: _|_, _h: 1, #D: int}`, `:struct{a:int}`},
	{`: {z: int} & {a: string, z: >1}`, `:struct{z:int(>=2) a:string}`},
	{`: {"number": int, price: number}`, `:struct{number:int price:float}`},
	{`: {for k in ["a", "b"] {(k): int}}`, `:struct{a:int b:int}`},
	{`: *{} | #O, #O: {n: *2 | int}`, `:#O={"n":2}; O=struct{n:int=2}`},
	{`: *{n: 1} | {n: int}`, `:struct{n:int}={"n":1}`},
	{`: #S, #S: "a" | "b"`, `:#S; S=string(in["a" "b"])`},
	{`: *"a" | #S, #S: "a" | "b"`, `:#S="a"; S=string(in["a" "b"])`},
	{`: #S & (*"a" | _), #S: "a" | "b"`, `:#S="a"; S=string(in["a" "b"])`},
	{`: #S | "c", #S: "a" | "b"`, `:string(in["a" "b" "c"])`},
	{`: #S | null, #S: "a" | "b"`, `:#S|null; S=string(in["a" "b"])`},
	{`: #M, #M: string | null`, `:#M|null; M=string`},
	{`: #M & !=null, #M: string | null`, `:#M; M=string`},
	{`: #L, #L: *1 | int`, `:#L=1; L=int`},
	{`: #L & >5, #L: *1 | int`, `:int(>=6)`},
	{`: #ID & >5, #ID: int & >0`, `:int(>=6)`},
	{`: #ID, x: #ID, x: _, #ID: int`, `:#ID; ID=int`},
	{`: #P, #P: #Q, #Q: {a: int}`, `:#Q; Q=struct{a:int}`},
	{`: #Q.a, #Q: {a: int & >0}`, `:int(>=1)`},
	{`: _t, _t: *1 | int`, `:int=1`},
	{`: T & <=N, let T = int & >0, let N = 2 * 5`, `:int(>=1 <=10)`},
	{`: *#Max | int & <=#Max, #Max: 9`, `:int(<=9)=9`},
	{`: or(_names), _names: ["a", "b"]`, `:string(in["a" "b"])`},
	{`: or([for k, _ in _m {k}]), _m: {a: 1, b: 2}`, `:string(in["a" "b"])`},
	{`: or(["a"])`, `:string(in["a"])`},
	{`: and([int, >0])`, `:int(>=1)`},
	{`: "v\(1+1)" | strings.ToUpper("a")`, `:string(in["v2" "A"])`},
	{`: #I, #Z: {z: int, y: #S}, #I: {#Z, a: string}, #S: "a" | "b"`, `:#I; I=struct{z:int y:#S a:string}; S=string(in["a" "b"])`},
	{`: {m: int, #Z, b: int, #Y}, #Z: {z: int}, #Y: {a: int}`, `:struct{m:int z:int b:int a:int}`},
	{`: {#A | #B}` + variants, `:union{kind=a:#A kind=b:#B}` + variantDefs},
	{`: {_t}, _t: "a" | "b"`, `:string(in["a" "b"])`},
	{`: {>5}`, `:float(>5)`},
	{`: #S | *"b", #S: *"b" | "a"`, `:#S="b"; S=string(in["b" "a"])`},
	{`: {#Z}, #Z: {z: int}`, `:#Z; Z=struct{z:int}`},
	{`: {#Z, ...}, #Z: {z: int}`, `:struct{z:int ...any}`},
	{`: #Z & {z: >0, ...}, #Z: {z: int}`, `:struct{z:int(>=1)}`},
	{`: #C, #C: {replies: [...#C], up?: #C, next: #C | null}`, `:#C; C=struct{replies:list{...#C} up?:#C next:#C|null}`},
	{`: #C, #C: {next: *null | #C, kids: *[] | [...#C]}`, `:#C; C=struct{next:#C|null=null kids:list{...#C}=[]}`},
	{`: #C, #C: {in?: {c: #C}, some?: [#C, ...#C], m: [string]: #C}`, `:#C; C=struct{in?:struct{c:#C} some?:list{...#C}(len>=1) m:map{...#C}}`},
	{`: #P, #P: {q?: #Q}, #Q: {p: #P}`, `:#P; P=struct{q?:#Q}; Q=struct{p:#P}`},
	{`: #A | #B | null` + variants, `:union{kind=a:#A kind=b:#B}|null` + variantDefs},
	{`: *#A | #B` + variants, `:union{kind=a:#A kind=b:#B}={"kind":"a","n":1}` + variantDefs},
	{`: *{kind: "b", s: ""} | #U, #U: #A | #B` + variants, `:#U={"kind":"b","s":""}` + variantDefs + `; U=union{kind=a:#A kind=b:#B}`},
	{`: (#A | #B) & {kind: "b"}` + variants, `:struct{kind:string(in["b"]) s:string}`},
	{`: {#A | #B, id: int}` + variants, `:union{kind=a:struct{kind:string(in["a"]) n:int=1 id:int} kind=b:struct{kind:string(in["b"]) s:string id:int}}`},
	{`: *{k: "a"} | {k!: "b", n: int}`, `:union{k=a:struct{k:string(in["a"])} k=b:struct{k:string(in["b"]) n:int}}={"k":"a"}`},
	{`: #N, #E: #V | #N, #V: {op: "v"}, #N: {op: "not", of: #E}`, `:#N; E=union{op=v:#V op=not:#N}; N=struct{op:string(in["not"]) of:#E}; V=struct{op:string(in["v"])}`},
	{`: {a: #P.#K, b: #Q.#K}, #P: #K: int, #Q: #K: string`, `:struct{a:#K b:#TQK}; K=int; TQK=string`},
	{`: #Pg & {#of: #Z}, #Pg: {#of: _, rows: [...#of]}, #Z: {z: int}`, `:struct{rows:list{...#Z}}; Z=struct{z:int}`},
}

func TestFieldsAreReadExactly(t *testing.T) {
	for _, c := range fieldCases {
		t.Run(c[0], func(t *testing.T) {
			v, reader, diags := compile(t, "t: {x"+c[0]+"}")
			typ := reader.Read(v)
			defs := reader.Defs()
			got := strings.TrimSuffix(strings.TrimPrefix(show(typ), "struct{x"), "}")
			for _, d := range defs {
				got += "; " + d.Name + "=" + show(d.Type)
			}
			if got != c[1] || len(*diags) > 0 {
				t.Errorf("\n got %s\nwant %s\n%v", got, c[1], *diags)
			}
		})
	}
}

func TestMutualRecursionEvaluatesInAnyOrder(t *testing.T) {
	decls := []string{`t: #P`, `#P: {c?: #C, d?: {in: #D}}`, `#C: {p: #P}`, `#D: {p: #P, c: #C}`}
	for i := range decls {
		v, reader, diags := compile(t, strings.Join(append(decls[i:len(decls):len(decls)], decls[:i]...), "\n"))
		reader.Read(v)
		root, _ := v.ReferencePath()
		if err := root.Validate(); err != nil || len(*diags) > 0 || len(reader.Defs()) != 3 {
			t.Errorf("from %s: %v %v", decls[i], err, *diags)
		}
	}
}

func TestCommentsBecomeDocs(t *testing.T) {
	v, reader, _ := compile(t, "// A state.\n#S: string\nt: {\n// First line.\n// Second.\na: #S\nb: #S\nc: _\n}\n// Short.\nt: c: int")
	typ := reader.Read(v)
	got := fmt.Sprintf("%q %q %q %q", typ.Fields[0].Doc, typ.Fields[1].Doc, typ.Fields[2].Doc, reader.Defs()[0].Doc)
	if want := `"First line.\nSecond." "" "Short." "A state."`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkRead(b *testing.B) {
	var src strings.Builder
	src.WriteString("#State: \"open\" | \"closed\"\n#Row: {id: int, state: #State}\n")
	for i := range 1000 {
		fmt.Fprintf(&src, "t: s%d: {id: int & >=1, q?: string & strings.MaxRunes(200), state: *\"open\" | #State, row: #Row, tags: [...string]}\n", i)
	}
	for b.Loop() {
		b.StopTimer()
		v, reader, diags := compile(b, src.String())
		b.StartTimer()
		for i := range 1000 {
			reader.Read(v.LookupPath(cue.MakePath(cue.Str(fmt.Sprint("s", i)))))
		}
		if len(*diags) > 0 {
			b.Fatal(*diags)
		}
	}
}
