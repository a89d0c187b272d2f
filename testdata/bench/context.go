package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/bench/forge"
	"example.com/bench/talk"
)

// context has one agent do the tasks of package forge through Waymark, and another
// through a tool for each operation. Each has a Gitea of its own, with the same data.
func (b *bench) context() error {
	gitea, err := exec.LookPath("gitea")
	if err != nil {
		b.note("Context", "skipped: gitea is not on PATH")
		return nil
	}
	dir := filepath.Join(b.dir, "context")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(dir, "gitea.log"))
	if err != nil {
		return err
	}
	defer log.Close()
	var bills [2]talk.Bill
	for i, converse := range []func(*forge.Server) (talk.Bill, error){b.throughWaymark, talk.ThroughBridge} {
		server, err := forge.Start(gitea, dir, log)
		if err != nil {
			return err
		}
		bills[i], err = converse(server)
		if server.Close(); err != nil {
			return err
		}
	}
	b.compareBills(bills[0], bills[1])
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "waymark.txt"), []byte(bills[0].Transcript()), 0o644),
		os.WriteFile(filepath.Join(dir, "peer.txt"), []byte(bills[1].Transcript()), 0o644))
}

// throughWaymark imports the server's document with no edits, builds it, and holds the conversation.
func (b *bench) throughWaymark(server *forge.Server) (talk.Bill, error) {
	document := filepath.Join(b.dir, "context", "swagger.json")
	if err := os.WriteFile(document, server.Document, 0o644); err != nil {
		return nil, err
	}
	if err := b.generate("gitea", document); err != nil {
		return nil, err
	}
	program, err := b.buildImported("gitea")
	if err != nil {
		return nil, err
	}
	a, err := newAgent("GITEA", program, filepath.Join(b.dir, "gitea", "store.db"), server.API(), "token "+server.Token)
	if err != nil {
		return nil, err
	}
	defer a.close()
	return talk.ThroughWaymark(server, talk.Surface{Instructions: a.instructions, Tools: a.tools, Call: a.call})
}

func kilobytes(n int) string { return fmt.Sprintf("%.1f KB", float64(n)/1000) }

// compareBills prints the totals, and to standard error the figures of each task that is not set aside.
func (b *bench) compareBills(ours, peer talk.Bill) {
	sums := func(test func(talk.Entry) bool) (string, string, float64) {
		x, y := ours.Sum(test), peer.Sum(test)
		return kilobytes(x), kilobytes(y), float64(x) / float64(y)
	}
	row := func(work string, test func(talk.Entry) bool) {
		x, y, ratio := sums(test)
		fmt.Printf("| %s | %s | %s | %.3f× | |\n", work, x, y, ratio)
	}
	x, y, ratio := sums(func(talk.Entry) bool { return true })
	b.compare("Bytes an agent sends and reads for 20 Gitea tasks, in one conversation", x, "a tool per operation: "+y, ratio, 0.1)
	x, y, ratio = sums(func(e talk.Entry) bool { return e.Purpose != talk.ToolList })
	b.compare("The same, without the tool lists", x, "requests and raw replies: "+y, ratio, 0.25)
	for _, kind := range forge.Kinds {
		row("Of that, the five "+kind+"s", func(e talk.Entry) bool { return e.Task != talk.Opening && forge.Tasks[e.Task].Kind == kind })
	}
	row("Of that, the ten tasks that are set aside", func(e talk.Entry) bool { return e.Task != talk.Opening && forge.SetAside(e.Task) })
	var ratios []float64
	for i, t := range forge.Tasks {
		x, y, ratio := sums(func(e talk.Entry) bool { return e.Task == i })
		if ratios = append(ratios, ratio); !forge.SetAside(i) {
			fmt.Fprintf(os.Stderr, "task %d, %s: %s beside %s, %.3f×\n", i, t.Name, x, y, ratio)
		}
	}
	slices.Sort(ratios)
	fmt.Printf("| The median task | | | %.3f× | |\n", (ratios[(len(ratios)-1)/2]+ratios[len(ratios)/2])/2)
	var shares []string
	for _, purpose := range talk.Purposes {
		shares = append(shares, string(purpose)+" "+kilobytes(ours.Sum(func(e talk.Entry) bool { return e.Purpose == purpose })))
	}
	b.note("Where Waymark's bytes go", strings.Join(shares, ", "))
}
