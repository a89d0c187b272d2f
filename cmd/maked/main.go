// Maked serves MAKED, a knowledge loop that a state table drives. The loop and
// the society are generated; the group state and research are written here.
package main

//go:generate go run ../waymark gen ../../schema/surfaces/maked --out ../../generated/maked

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/cmd/maked/internal/corpus"
	"github.com/waymark/waymark/generated/maked"
	_ "github.com/waymark/waymark/runtime/auth/oidc"
	"github.com/waymark/waymark/runtime/config"
	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/serve"
	_ "github.com/waymark/waymark/runtime/store/postgres"
	_ "github.com/waymark/waymark/runtime/store/sqlite"
	"github.com/waymark/waymark/runtime/waymark"
)

func main() { serve.Main(maked.Surface, open) }

// loop is what the handlers need of a [machine.Runner].
type loop interface {
	Table() *machine.Table
	Status(ctx context.Context, sessionID int64) (machine.Status, error)
	Step(ctx context.Context, req machine.StepRequest) (machine.Step, error)
}

type service struct {
	loop    loop
	mapping mapping
	corpus  corpus.Source
}

// open reads the four files; the loop reads MAKED_MODEL itself.
func open(ctx context.Context, env *serve.Env) (maked.Service, error) {
	const corpusVariable = "MAKED_CORPUS"
	source, err := config.Load(corpusVariable, corpus.Default, func(data []byte) (corpus.Source, error) {
		return corpus.Parse(data, filepath.Dir(strings.TrimSpace(os.Getenv(corpusVariable))))
	})
	if err != nil {
		return nil, err
	}
	society, err := config.Load("MAKED_SOCIETY", defaultVocabulary, rewordSociety)
	if err != nil {
		return nil, err
	}
	if _, err := env.Machine(ctx, maked.SocietyMachine, machine.WithTable(society)); err != nil {
		return nil, err
	}
	runner, err := env.Machine(ctx, maked.LoopMachine)
	if err != nil {
		return nil, err
	}
	rules, err := config.Load("MAKED_RESEARCH", defaultMapping, func(data []byte) (mapping, error) {
		return parseMapping(data, runner.Table())
	})
	return service{runner, rules, source}, err
}

// checkFormat refuses a file of another version, and else passes on the error
// from decoding it. A file that states no version is of the first.
func checkFormat(format *int, decoding error) error {
	if format != nil && (*format > 1 || *format < 1 && decoding == nil) {
		return fmt.Errorf("its format is %d, and this program reads format 1", *format)
	}
	return decoding
}

func inLang(ctx context.Context, en, zh string) string {
	return machine.Text{"en": en, "zh": zh}.In(waymark.Lang(ctx))
}
