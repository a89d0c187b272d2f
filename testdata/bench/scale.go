package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	fewSpecs, manySpecs = 1000, 10000
	// Each round runs every command at fewSpecs. The middle one runs those at
	// manySpecs too, once, since one such run is as long as ten of the others.
	scaleRounds = 5
)

// scale measures gen beside cue vet, and gen and check beside themselves on ten
// times the specs. Ratios of time are of CPU time.
func (b *bench) scale() error {
	waymark, err := b.build("waymark", "github.com/waymark/waymark/cmd/waymark")
	if err != nil {
		return err
	}
	cue, err := b.build("cue", "cuelang.org/go/cmd/cue")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(b.dir, "scale")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	few, many := filepath.Join(dir, "few"), filepath.Join(dir, "many")
	if err := writeSpecs(few, fewSpecs); err != nil {
		return err
	}
	if err := writeSpecs(many, manySpecs); err != nil {
		return err
	}
	sources, err := filepath.Glob(filepath.Join(few, "*.cue"))
	if err != nil {
		return err
	}
	out := filepath.Join(dir, "big")
	vet := &series{argv: append([]string{cue, "vet", "-c=false", "../../schema/waymark.cue"}, sources...)}
	check, checkMany := &series{argv: []string{waymark, "check", few}}, &series{argv: []string{waymark, "check", many}}
	gen, genMany := &series{argv: []string{waymark, "gen", few, "--out", out}}, &series{argv: []string{waymark, "gen", many, "--out", out}}
	for round := range scaleRounds {
		commands := []*series{vet, check, gen}
		if round == scaleRounds/2 {
			commands = append(commands, checkMany, genMany)
		}
		for _, s := range commands {
			if err := os.RemoveAll(out); err != nil {
				return err
			}
			if err := s.measure(); err != nil {
				return err
			}
		}
	}
	lines, err := goLines(out) // the last command was gen
	if err != nil {
		return err
	}

	b.compareTime("`gen`, 1,000 specs, beside `cue vet`", gen, vet, 5)
	const limit = 500e6
	b.compare("`gen`, 1,000 specs, peak memory", megabytes(median(gen.peak)), "a limit of "+megabytes(limit), float64(median(gen.peak))/limit, 1)
	b.compareGrowth("gen", genMany, gen)
	b.compareGrowth("check", checkMany, check)
	b.note("Generated Go, lines per spec", fmt.Sprintf("%.0f", float64(lines)/fewSpecs))
	return nil
}

// series is what each run of one command took.
type series struct {
	argv      []string
	wall, cpu []time.Duration
	peak      []int64
}

func (s *series) measure() error {
	c, err := run(s.argv[0], s.argv[1:]...)
	s.wall, s.cpu, s.peak = append(s.wall, c.wall), append(s.cpu, c.cpu), append(s.peak, c.peak)
	return err
}

func (s *series) times() string {
	return fmt.Sprintf("%.2f s CPU, %.2f s wall", median(s.cpu).Seconds(), median(s.wall).Seconds())
}

func (b *bench) compareTime(work string, ours, peer *series, target float64) {
	b.compare(work+", CPU time", ours.times(), peer.times(), median(ours.cpu).Seconds()/median(peer.cpu).Seconds(), target)
}

func (b *bench) compareGrowth(command string, many, few *series) {
	const target = 12
	work := "`" + command + "`, 10,000 specs beside 1,000"
	b.compareTime(work, many, few, target)
	large, small := median(many.peak), median(few.peak)
	b.compare(work+", peak memory", megabytes(large), megabytes(small), float64(large)/float64(small), target)
}

func megabytes(n int64) string { return fmt.Sprintf("%.0f MB", float64(n)/1e6) }

// goLines counts the lines of the Go files in dir, blank ones and comments too.
func goLines(dir string) (int, error) {
	names, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return 0, err
	}
	lines := 0
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return 0, err
		}
		lines += bytes.Count(text, []byte("\n"))
	}
	return lines, nil
}
