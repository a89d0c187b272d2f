package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/testdata/offered"
)

const (
	tmdbDocument = "../../../shared/openapi/tmdb.json"
	tmdbTasks    = "../../../shared/tasks/tmdb.json" // RestBench's, by Song et al. (Yifan-Song793/RestGPT, MIT)
)

// tmdbTask is a user's words, and the calls that its authors solve it with.
type tmdbTask struct {
	Query    string
	Solution []string // each is a method and a path
}

// tmdbCall is an operation of the imported surface.
type tmdbCall struct{ id, Method, Path string }

// tmdbScore is what the tasks add up to.
type tmdbScore struct {
	tasks, found, pageBytes int
	needed, offered         int // steps that need an id
	answers, navigation     int
	refused                 int
	misses                  []string
}

func (b *bench) tmdb() error {
	var tasks []tmdbTask
	if err := readJSON(tmdbTasks, &tasks); errors.Is(err, fs.ErrNotExist) {
		b.note("TMDB", "skipped: "+tmdbTasks+" is absent")
		return nil
	} else if err != nil {
		return err
	}
	api, err := newMock(tmdbDocument)
	if err != nil {
		return err
	}
	defer api.Close()
	api.rewrite = renumber
	a, requests, err := b.serveTMDB(api)
	if err != nil {
		return err
	}
	defer a.close()
	var s tmdbScore
	for i, t := range tasks {
		if (i%2 == 1) != b.aside {
			continue
		}
		steps, err := t.steps(requests)
		if err == nil {
			err = errors.Join(s.search(a, i, t.Query, steps), s.play(a, i, steps))
		}
		if err != nil {
			return fmt.Errorf("task %d: %w", i, err)
		}
	}
	set := "the tasks that are set aside"
	if !b.aside {
		set = "the tuning tasks"
		fmt.Fprintln(os.Stderr, strings.Join(s.misses, "\n"))
	}
	b.share("TMDB, "+set+": steps that need an id, and were offered with one", s.offered, s.needed, 90)
	mean := s.navigation / s.answers
	b.compare("The same: bytes of navigation in an answer, on average", fmt.Sprint(mean), "a limit of 1,500", float64(mean)/1500, 1)
	b.note("The same: answers that are refusals", fmt.Sprintf("%d of %d", s.refused, s.answers))
	b.share("The same: tasks whose calls one search names", s.found, s.tasks, 75)
	b.note("The same: bytes of that search's page, on average", fmt.Sprint(s.pageBytes/s.tasks))
	return nil
}

// share prints a row whose percentage must be at least target.
func (b *bench) share(work string, n, of, target int) {
	verdict := fmt.Sprintf("at least %d%%", target)
	if n*100 < of*target {
		b.missed++
		verdict += ": **missed**"
	}
	fmt.Printf("| %s | %d of %d, %.0f%% | | | %s |\n", work, n, of, 100*float64(n)/float64(of), verdict)
}

// serveTMDB imports, builds and starts the server, before a mock.
func (b *bench) serveTMDB(api *mock) (*agent, map[string]tmdbCall, error) {
	if err := b.generate("tmdb", tmdbDocument); err != nil {
		return nil, nil, err
	}
	var upstream struct{ Requests map[string]tmdbCall }
	if err := readJSON(filepath.Join(b.dir, "tmdb", "api", "upstream.json"), &upstream); err != nil {
		return nil, nil, err
	}
	program, err := b.buildImported("tmdb")
	if err != nil {
		return nil, nil, err
	}
	a, err := newAgent("TMDB", program, filepath.Join(b.dir, "tmdb", "store.db"), api.URL, "for-the-mock")
	return a, upstream.Requests, err
}

// parameter matches a parameter of a path, and the step before it.
var parameter = regexp.MustCompile(`(\w*)/\{(\w+)\}`)

// steps finds the solution's operations. A few labels have stray spaces or misname a parameter.
func (t tmdbTask) steps(requests map[string]tmdbCall) ([]tmdbCall, error) {
	shape := func(call string) string { return parameter.ReplaceAllString(strings.TrimSpace(call), "$1/{}") }
	steps := make([]tmdbCall, len(t.Solution))
	for i, call := range t.Solution {
		for id, r := range requests {
			if shape(r.Method+" "+r.Path) == shape(call) {
				steps[i] = tmdbCall{id, r.Method, r.Path}
			}
		}
		if steps[i].id == "" {
			return nil, fmt.Errorf("%s was not imported", call)
		}
	}
	return steps, nil
}

// query calls a spec or a tool. A refusal is an answer too, and offers what it offers.
func (a *agent) query(id string, args arguments) (offered.Answer, error) {
	tool, sent := "tmdb_"+id, args
	if a.tools[tool] == nil {
		tool, sent = "tmdb_query", arguments{"id": encode(id), "args": encode(args)}
	}
	envelope, err := a.call(tool, encode(sent))
	if err != nil {
		return offered.Answer{}, fmt.Errorf("%s: %w", id, err)
	}
	return offered.Read("tmdb", encode(args), envelope)
}

// search scores whether the first 4,000 bytes of rows that a task's words find name all its steps.
func (s *tmdbScore) search(a *agent, task int, words string, steps []tmdbCall) error {
	answer, err := a.query("ops", arguments{"q": encode(words)})
	if err != nil {
		return err
	}
	var page struct{ Items []json.RawMessage }
	if err := json.Unmarshal(answer.Result, &page); err != nil {
		return err
	}
	var rows, named, missing []string
	size := 0
	for _, text := range page.Items {
		var row struct {
			ID   string
			From map[string][]string
		}
		if err := json.Unmarshal(text, &row); err != nil {
			return err
		}
		if size += len(text) + len(","); size > 4000 {
			break
		}
		rows, named = append(rows, row.ID), append(named, row.ID)
		for _, calls := range row.From {
			for _, call := range calls {
				named = append(named, offered.Spec("tmdb", call))
			}
		}
	}
	for _, step := range steps {
		if !slices.Contains(named, step.id) {
			missing = append(missing, step.id)
		}
	}
	s.tasks++
	s.pageBytes += len(answer.Result)
	if missing == nil {
		s.found++
	} else {
		s.misses = append(s.misses, fmt.Sprintf("search %d: %q lacks %v; its rows are %v", task, words, missing, rows))
	}
	return nil
}

// play makes a task's calls in turn, and scores each that needs an id.
func (s *tmdbScore) play(a *agent, task int, steps []tmdbCall) error {
	var earlier []offered.Offer
	var trail []string
	for i, step := range steps {
		args := sampleArguments(step, steps[i+1:])
		for _, p := range parameter.FindAllStringSubmatch(step.Path, -1) {
			thing, arg := p[1], p[2]
			if !slices.Contains(things, thing) {
				continue
			}
			s.needed++
			id, reason := offeredID(earlier, step.id, arg, thing)
			if id != "" {
				s.offered++
			} else {
				id = fmt.Sprint(idOf(thing, 0))
				s.misses = append(s.misses, fmt.Sprintf("step %d: %s after %v: %s", task, step.id, trail, reason))
			}
			if args[arg] = json.RawMessage(id); thing == "credit" || thing == "review" {
				args[arg] = encode(id)
			}
		}
		answer, err := a.query(step.id, args)
		if err != nil {
			return err
		}
		earlier, trail = append(earlier, answer.Offers...), append(trail, step.id)
		if !answer.OK {
			s.refused++
			s.misses = append(s.misses, fmt.Sprintf("refusal %d: %s: %s", task, step.id, answer.Say))
		}
		s.answers++
		s.navigation += answer.Navigation
	}
	return nil
}

// offeredID returns the id with which a spec was offered, or else why none counts.
// An offer counts only if every value that it gives the argument is an id of the thing.
func offeredID(offers []offered.Offer, spec, arg, thing string) (id, reason string) {
	reason = "not offered"
	for _, o := range slices.Backward(offers) {
		if o.Spec != spec {
			continue
		}
		ids := o.Values[arg]
		if len(ids) > 0 && !slices.ContainsFunc(ids, func(id string) bool { return thingOf(id) != thing }) {
			return ids[0], ""
		}
		reason = fmt.Sprintf("offered, but %s is not bound to ids of a %s alone: %s %v", arg, thing, o.Paths[arg], ids[:min(3, len(ids))])
	}
	return "", reason
}

// sampleArguments returns the arguments of a step that a user's words give, which are all but its ids.
func sampleArguments(step tmdbCall, later []tmdbCall) arguments {
	args := arguments{}
	switch strings.Split(step.Path, "/")[1] {
	case "search":
		args["query"] = encode("a name")
	case "trending":
		args["media_type"], args["time_window"] = encode("movie"), encode("day")
		if len(later) > 0 && strings.HasPrefix(later[0].Path, "/tv/") {
			args["media_type"] = encode("tv")
		}
	}
	for _, p := range parameter.FindAllStringSubmatch(step.Path, -1) {
		if p[1] == "season" || p[1] == "episode" {
			args[p[2]] = json.RawMessage("1")
		}
	}
	return args
}
