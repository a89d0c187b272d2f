package manifest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/waymark/waymark/generators/internal/fixture"
)

func TestGolden(t *testing.T)        { fixture.Golden(t, Generate) }
func BenchmarkGenerate(b *testing.B) { fixture.Benchmark(b, Generate) }

func TestSchemasCompileAndTakeTheExamples(t *testing.T) {
	for _, s := range fixture.All(t) {
		schemas := fixture.NewSchemas(t, fixture.Run(t, Generate, s).Data)
		for i, spec := range s.Specs {
			args := fmt.Sprintf("/specs/%d/args", i)
			schemas.Compile(fmt.Sprintf("/specs/%d/result", i))
			schemas.Expect(args, `[]`, false)
			for _, example := range spec.Examples {
				schemas.Expect(args, string(example), true)
			}
		}
	}
}

func TestFullSchemas(t *testing.T) {
	s := fixture.Sink(t)
	schemas := fixture.NewSchemas(t, fixture.Run(t, Generate, s).Data)
	spec := fmt.Sprintf("/specs/%d", slices.Index(s.Specs, s.Spec("create_job")))
	for call, verdict := range fixture.Calls {
		schemas.Expect(spec+"/args", call, verdict == fixture.Valid)
	}
	schemas.Expect(spec+"/result", fixture.Job, true)
	schemas.Expect(spec+"/result", `{"id":1}`, false)
	schemas.Expect("/$defs/Filter", `{"added":1}`, false)
}
