package records

import (
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"
)

// content is all that a snapshot of format 1 carries. Documents and positions
// are numbered by their place, from 1.
type content struct {
	Title     string     `json:"title"`
	Summary   string     `json:"summary"`
	Streams   []stream   `json:"streams"`
	Documents []document `json:"documents"`
	Positions []position `json:"positions"`
}

type stream struct {
	Name    string  `json:"name"`
	Belief  int64   `json:"belief"`
	Outcome *string `json:"outcome"`
}

type document struct {
	Stream string `json:"stream"`
	Date   string `json:"date"`
	Title  string `json:"title"`
	Body   string `json:"body"`
	Shift  *int64 `json:"shift"`
}

type position struct {
	number    int64
	Stream    string             `json:"stream"`
	Question  string             `json:"question"`
	Seen      int64              `json:"seen"`
	Checks    jsonList[check]    `json:"checks"`
	Revisions jsonList[revision] `json:"revisions"`
}

type check struct {
	Mentions string `json:"mentions"`
	Shift    int64  `json:"shift"`
	FiredBy  *int64 `json:"fired_by"`
}

type revision struct {
	Confidence int64     `json:"confidence"`
	Reason     string    `json:"reason"`
	Document   *int64    `json:"document"`
	At         time.Time `json:"at"`
}

var streamName = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// verify holds content that came from elsewhere to what calls could have built.
func (c content) verify() error {
	switch {
	case !isLine(c.Title, 160) || utf8.RuneCountInString(c.Summary) > 500:
		return fmt.Errorf("its title is blank or over 160 characters, or its summary is over 500")
	case len(c.Streams) > maxStreams || len(c.Documents) > maxDocuments || len(c.Positions) > maxPositions:
		return fmt.Errorf("it has more than %d streams, %d documents or %d positions", maxStreams, maxDocuments, maxPositions)
	}
	declared := map[string]bool{}
	for i, s := range c.Streams {
		if declared[s.Name] || !s.sound() {
			return fmt.Errorf("stream %d is repeated, or has a bad name, belief or outcome", i+1)
		}
		declared[s.Name] = true
	}
	for i, d := range c.Documents {
		if !declared[d.Stream] || !d.sound() {
			return fmt.Errorf("document %d has an unknown stream, or a bad date, title, body or shift", i+1)
		}
	}
	for i, p := range c.Positions {
		if !declared[p.Stream] || p.Seen > int64(len(c.Documents)) || !p.sound() {
			return fmt.Errorf("position %d has an unknown stream, or a bad question, check or revision", i+1)
		}
	}
	return nil
}

func (s stream) sound() bool {
	return streamName.MatchString(s.Name) && len(s.Name) <= 40 && between(s.Belief, 0, 100) &&
		(s.Outcome == nil || *s.Outcome == "yes" || *s.Outcome == "no")
}

func (d document) sound() bool {
	_, err := time.Parse(time.DateOnly, d.Date)
	return err == nil && isLine(d.Title, 160) && utf8.RuneCountInString(d.Body) <= 4000 && (d.Shift == nil || between(*d.Shift, -100, 100))
}

// sound includes that the trail has the stake and one revision for each fired check.
func (p position) sound() bool {
	revisions := 1
	for _, c := range p.Checks {
		if !isLine(c.Mentions, 60) || !between(c.Shift, -50, 50) {
			return false
		}
		if c.FiredBy != nil {
			revisions++
		}
	}
	for _, r := range p.Revisions {
		if !between(r.Confidence, 0, 100) || !isLine(r.Reason, 160) {
			return false
		}
	}
	return isLine(p.Question, 160) && p.Seen >= 0 && len(p.Checks) <= maxChecks && len(p.Revisions) == revisions
}

func isLine(text string, most int) bool {
	return strings.Trim(text, " \t\n\f\r") != "" && utf8.RuneCountInString(text) <= most
}

func between(n, least, most int64) bool { return least <= n && n <= most }
