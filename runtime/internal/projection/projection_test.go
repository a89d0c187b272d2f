package projection_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/projection"
	"github.com/waymark/waymark/testdata/fixtures/bulk"
	"github.com/waymark/waymark/testdata/fixtures/caller"
)

var names = []string{"a", "A", "b", "a.b", `"`, "名", ""}

func randomValue(r *rand.Rand, depth int) any {
	switch kind := r.IntN(5); {
	case depth == 0 || kind == 0:
		return []any{nil, true, 1.5, "x\n\"}", ""}[r.IntN(5)]
	case kind == 1:
		list := []any{}
		for range r.IntN(4) {
			list = append(list, randomValue(r, depth-1))
		}
		return list
	}
	object := map[string]any{}
	for range r.IntN(6) {
		object[names[r.IntN(len(names))]] = randomValue(r, depth-1)
	}
	return object
}

// kept is the plain definition of what some paths keep of a decoded value.
func kept(value any, paths [][]string) any {
	if slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 }) {
		return value
	}
	switch value := value.(type) {
	case []any:
		list := []any{}
		for _, item := range value {
			list = append(list, kept(item, paths))
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for name, member := range value {
			var inner [][]string
			for _, path := range paths {
				if path[0] == name {
					inner = append(inner, path[1:])
				}
			}
			if inner != nil {
				object[name] = kept(member, inner)
			}
		}
		return object
	}
	return value
}

func TestAMaskKeepsExactlyItsPaths(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		value, mask := randomValue(r, 5), &projection.Mask{}
		paths := make([][]string, r.IntN(8))
		for i := range paths {
			for range 1 + r.IntN(3) {
				paths[i] = append(paths[i], names[r.IntN(len(names))])
			}
			mask.Keep(paths[i])
		}
		text := caller.Must(json.MarshalIndent(value, "", " "))
		node := caller.Must(jsontree.Scan(string(text), jsontree.MaxDepth))
		var got any
		if out := mask.Apply(&node); json.Unmarshal(out, &got) != nil || !reflect.DeepEqual(got, kept(value, paths)) {
			t.Fatalf("%q of %s gave %s", paths, text, out)
		}
	}
}

// without returns the mask that leaves out every spelling of a name, at any depth.
func without(name string) *projection.Mask {
	mask := &projection.Mask{Similar: map[string]*projection.Mask{projection.Fold(name): nil}}
	mask.Rest = mask
	return mask
}

func TestEverySpellingOfANameIsLeftOut(t *testing.T) {
	node := caller.Must(jsontree.Scan(`{"api_key":1,"n":12345678901234567890,"l":[{"apiKey":2,"API-KEY":3,"\u0061pi_key":4,"api_key":5,"key":6}]}`, 9))
	if got, want := string(without("api_key").Apply(&node)), `{"n":12345678901234567890,"l":[{"key":6}]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMemoryIsInProportionToTheText(t *testing.T) {
	const size = 1 << 20
	for _, shape := range [][2]string{{"[*]", "0"}, {"[*]", "{}"}, {"[*]", "[[]]"}, {"[*]", `{"a":{"b":1},"c":""}`}, {"{*}", `"#":0`}, {"{*}", `"\n#":"\n"`}} {
		node := caller.Must(jsontree.Scan(bulk.Text(size, shape[0], shape[1]), jsontree.MaxDepth))
		bulk.InProportion(t, shape[1], size, func() { without("c").Apply(&node) })
	}
}
