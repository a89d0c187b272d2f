// Package validators tests that generated validators accept what CUE accepts.
package validators

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

var (
	seed   = flag.Uint64("seed", 1, "seed of the random types and values")
	types  = flag.Int("types", 30, "number of random types")
	values = flag.Int("values", 60, "number of values tried on each type")
)

func TestValidatorsAgreeWithCUE(t *testing.T) {
	rng := rand.New(rand.NewPCG(*seed, 0))
	src := string(read(t, "testdata/types.cue")) + inventTypes(rng, *types)
	surface, oracle := loadCases(t, src), newOracle(t, src)

	var samples []sample
	var input bytes.Buffer
	for _, spec := range surface.Specs {
		for range *values {
			s := sampler{rng}.value(spec.Args, 0)
			samples = append(samples, s)
			fmt.Fprintf(&input, "%s\t%s\n", spec.ID, s.sent)
		}
	}
	answers := json.NewDecoder(bytes.NewReader(serve(t, surface, &input)))

	accepted := 0
	for i, spec := range surface.Specs {
		name, before, failed := "#"+spec.Summary.Default(), accepted, false
		for _, s := range samples[i**values:][:*values] {
			var got waymark.Envelope
			if err := answers.Decode(&got); err != nil {
				t.Fatal(err)
			}
			if got.OK {
				accepted++
			}
			want, refusal := verdict(oracle, name, s.plain)
			if fault := compare(t, got, want, refusal); fault != "" && !failed {
				failed = true
				t.Errorf("%s\n  sent %s\n  %s", regexp.MustCompile(name+":.*").FindString(src), s.sent, fault)
			}
		}
		if accepted == before && !strings.HasPrefix(name, "#CaseRandom") {
			t.Errorf("%s: no value was accepted, so its echo was never checked", name)
		}
	}
	t.Logf("%d types, %d values, %d accepted", len(surface.Specs), len(samples), accepted)
	if accepted < len(samples)/5 || accepted > len(samples)*4/5 {
		t.Error("the values do not fall on both sides of the types")
	}
}

// compare says how an answer departs from CUE's verdict, or "".
func compare(t *testing.T, got waymark.Envelope, want []byte, refusal error) string {
	t.Helper()
	switch {
	case got.OK && refusal != nil:
		return fmt.Sprintf("accepted, but CUE says: %v", refusal)
	case got.OK && !reflect.DeepEqual(parse(t, got.Result), parse(t, want)):
		return fmt.Sprintf("echoed %s, but CUE gives %s", got.Result, want)
	case !got.OK && refusal == nil:
		return fmt.Sprintf("CUE accepts it, but the answer is: %s", got.Error.Message)
	case !got.OK && (got.Error.Code != waymark.InvalidArgument || len(got.Error.Fields) == 0):
		return fmt.Sprintf("refused as %s, with fields %v", got.Error.Code, got.Error.Fields)
	}
	return ""
}

// loadCases loads a surface with a spec for each #Case in src, whose summary names it.
func loadCases(t *testing.T, src string) *model.Surface {
	t.Helper()
	var specs strings.Builder
	specs.WriteString("package validators\nsurface: {name: \"validators\", version: \"1.0.0\", summary: \"Echoes.\"}\n")
	for i, m := range regexp.MustCompile(`(?m)^#(Case\w+):`).FindAllStringSubmatch(src, -1) {
		fmt.Fprintf(&specs, "specs: echo_%d: {kind: \"op\", entry: true, summary: %q, args: #%[2]s, result: #%[2]s}\n", i, m[1])
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "types.cue"), []byte(src))
	write(t, filepath.Join(dir, "specs.cue"), []byte(specs.String()))
	surface, diags, err := load.Dir(dir)
	if err != nil || surface == nil {
		lines := strings.Split(src, "\n")
		for _, d := range diags {
			t.Errorf("%v\n  %s", d, lines[min(max(d.Pos.Line, 1), len(lines))-1])
		}
		t.Fatalf("the types do not load: %v", err)
	}
	return surface
}

// exact is a number in lowest terms, so that 1.0 equals 1 and nothing is rounded.
type exact string

func parse(t *testing.T, data []byte) any {
	t.Helper()
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var v any
	if err := dec.Decode(&v); err != nil {
		t.Fatal(err)
	}
	return withExactNumbers(v)
}

func withExactNumbers(v any) any {
	switch v := v.(type) {
	case json.Number:
		n, _ := new(big.Rat).SetString(string(v))
		return exact(n.String())
	case []any:
		for i := range v {
			v[i] = withExactNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = withExactNumbers(v[key])
		}
	}
	return v
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}
