package transcript

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/internal/harness/probe"
	"github.com/waymark/waymark/runtime/scratch"
	"github.com/waymark/waymark/runtime/transcript/internal/coverage"
)

// suite is what the scripts of one run share.
type suite struct {
	params     Params
	scripts    []*script
	transports []probe.Transport
	temp       string
	close      func() // removes temp
	runs       atomic.Int64

	mu       sync.Mutex
	programs map[[2]string]func() (*program, error) // by folder and package
	tallies  map[string]*coverage.Tally             // by the manifest's absolute path
}

var allTransports = []probe.Transport{probe.Stdio, probe.HTTP, probe.Routes}

func newSuite(p Params) (*suite, error) {
	s := &suite{params: p, programs: map[[2]string]func() (*program, error){}, tallies: map[string]*coverage.Tally{}}
	s.params.Update = p.Update || p.Script.UpdateScripts
	for _, name := range p.Transports {
		transport := probe.Transport(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(allTransports, transport) {
			return nil, fmt.Errorf("there is no transport %q; choose from stdio, http and routes", name)
		}
		if !slices.Contains(s.transports, transport) {
			s.transports = append(s.transports, transport)
		}
	}
	if s.transports == nil {
		s.transports = allTransports
	}
	if err := probe.CheckProtocol(p.Protocol); err != nil {
		return nil, err
	}
	var err error
	if s.scripts, err = readScripts(p.Script); err != nil {
		return nil, err
	}
	if p.Manifest != "" {
		if _, err := s.tally(p.Manifest); err != nil {
			return nil, err
		}
	}
	if s.temp, s.close, err = scratch.Dir(); err != nil {
		return nil, err
	}
	if p.Package != "" {
		if _, err := s.build(".", p.Package); err != nil {
			s.close()
			return nil, err
		}
	}
	return s, nil
}

func (s *suite) tally(manifest string) (*coverage.Tally, error) {
	key, err := filepath.Abs(manifest)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tallies[key] == nil {
		m, err := probe.ReadManifest(manifest)
		if err != nil {
			return nil, err
		}
		s.tallies[key] = coverage.New(m)
	}
	return s.tallies[key], nil
}

// coverage reports on each surface that a script started, and whether that is good enough.
func (s *suite) coverage() (report string, ok bool) {
	if len(s.tallies) == 0 && s.params.RequireCoverage {
		return "coverage is required, but no script started a package that embeds one manifest.json; name it with --manifest\n", false
	}
	ok = true
	for _, path := range slices.Sorted(maps.Keys(s.tallies)) {
		text, complete := s.tallies[path].Report()
		report, ok = report+text, ok && (complete || !s.params.RequireCoverage)
	}
	if !ok {
		report += "coverage is required: call each spec above, and take each move with follow\n"
	}
	return report, ok
}

// run runs one script on one transport.
func (s *suite) run(script *script, transport probe.Transport, verbose bool) *outcome {
	s.runs.Add(1)
	if !checksSomething(script.archive.Comment) {
		return &outcome{failed: true, log: fmt.Sprintf("FAIL: %s:1: the script checks nothing; begin it with `start` and a `call`, above any `-- file --` line", script.path)}
	}
	o := &outcome{verbose: verbose}
	file, err := script.plainFile(s.temp)
	if err != nil {
		return &outcome{failed: true, log: err.Error()}
	}
	session := newSession(s, script, transport)
	own, p := s.params.Script, s.params.Script
	p.Dir, p.Files, p.Cmds = "", []string{file}, session.commands()
	maps.Copy(p.Cmds, own.Cmds)
	p.Setup = func(env *testscript.Env) error {
		if err := session.setup(env); err != nil || own.Setup == nil {
			return err
		}
		return own.Setup(env)
	}
	p.Condition = func(name string) (bool, error) {
		switch {
		case name == "mcp":
			return transport != probe.Routes, nil
		case slices.Contains(allTransports, probe.Transport(name)):
			return name == string(transport), nil
		case own.Condition != nil:
			return own.Condition(name)
		}
		return false, errors.New("the conditions for transports are stdio, http, mcp and routes")
	}
	if !keepsWork(p) { // testscript's own folder would outlive an interrupted run
		if p.WorkdirRoot, err = os.MkdirTemp(s.temp, "work"); err != nil {
			return &outcome{failed: true, log: err.Error()}
		}
		defer os.RemoveAll(p.WorkdirRoot)
	}
	o.Run("", func(t testscript.T) { testscript.RunT(t, p) })
	if !keepsWork(own) {
		o.log = workLine.ReplaceAllString(o.log, "")
	}
	o.log = strings.TrimSpace(strings.ReplaceAll(o.log, file, script.path))
	if log := strings.TrimSpace(session.serverLog); o.failed && log != "" {
		const maxLines = 40
		lines := strings.Split(log, "\n")
		o.log += "\n[the server's log]\n" + strings.Join(lines[max(0, len(lines)-maxLines):], "\n")
	}
	return o
}

// keepsWork reports whether a team has asked to see the scripts' folders after the run.
func keepsWork(p testscript.Params) bool {
	testWork := flag.Lookup("testwork")
	return p.TestWork || p.WorkdirRoot != "" || testWork != nil && testWork.Value.String() == "true"
}

// workLine is where a log names the folder that testscript believes is kept.
var workLine = regexp.MustCompile(`\AWORK=.*\n`)

// outcome is a [testscript.T] that keeps what happened to one script.
type outcome struct {
	log                      string
	failed, skipped, verbose bool
}

func (o *outcome) Log(args ...any)   { o.log += fmt.Sprintln(args...) }
func (o *outcome) Parallel()         {}
func (o *outcome) Verbose() bool     { return o.verbose }
func (o *outcome) Failed() bool      { return o.failed }
func (o *outcome) FailNow()          { o.failed = true; runtime.Goexit() }
func (o *outcome) Fatal(args ...any) { o.Log(args...); o.FailNow() }
func (o *outcome) Skip(args ...any)  { o.Log(args...); o.skipped = true; runtime.Goexit() }

func (o *outcome) Run(_ string, f func(testscript.T)) {
	var done sync.WaitGroup
	done.Add(1)
	go func() {
		defer done.Done()
		f(o)
	}()
	done.Wait()
}

var failedAt = regexp.MustCompile(`(?m)^FAIL: .*?:\d+:`)

// place returns the line that the script failed at.
func (o *outcome) place() string { return failedAt.FindString(o.log) }
