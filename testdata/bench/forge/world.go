// Package forge is the ground of the context benchmark: a real Gitea that holds a
// made-up company's work, and twenty tasks to do there, each with its checker.
// It knows nothing of Waymark.
package forge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// org owns every repository. All the people are its members, and the first is the agent's user.
const org = "acme"

var people = []string{"mara", "tomas", "priya", "jun", "olu", "greta", "sam", "ines"}

// labels are those of every repository, each with the percentage of issues that have it.
var labels = []struct {
	name    string
	percent int
}{{"bug", 40}, {"feature", 25}, {"docs", 10}, {"performance", 10}, {"security", 6}, {"question", 8}}

type repository struct {
	name       string
	milestones []milestone
	issues     []issue // numbered from 1
	pulls      []pull  // numbered after the issues
	releases   []string
}

type milestone struct{ title, due string }

type issue struct {
	number              int
	title, body, author string
	assignee, milestone string // each may be empty
	labels              []string
	closed              bool
	comments            []comment
}

type comment struct{ author, body string }

type pull struct {
	number, fixes, files int
	branch, author       string
	closed               bool
	review               string // the state of its one review, or empty
}

// The world is what the server is seeded with. It is the same on every run.
var (
	storefront = invent(1, "storefront", 320, 9, []milestone{{"v1.4", "2026-10-01"}, {"v2.0", "2027-01-15"}, {"v2.1", "2027-04-30"}}, "v1.2.0", "v1.3.0", "v1.3.1", "v1.4.0")
	billing    = invent(2, "billing", 90, 3, []milestone{{"Invoices", "2027-02-01"}, {"Audit", "2027-06-01"}}, "v0.8.0", "v0.9.0")
	mobile     = invent(3, "mobile", 30, 2, nil, "v3.0.0", "v3.1.0")
	handbook   = invent(4, "handbook", 10, 0, nil)
	world      = []repository{storefront, billing, mobile, handbook}
)

var (
	places = []string{"The cart", "Checkout", "The search page", "The login form", "The order export", "An invoice", "The admin panel", "The product page", "The webhook sender", "The tax report"}
	faults = []string{"is slow", "shows the wrong total", "loses its state", "times out", "needs a clearer message", "ignores the locale", "should be configurable", "logs too much"}
	causes = []string{"after a refund", "on small screens", "for guest users", "with many items", "behind a proxy", "since the last release", "when the session expires"}
	prose  = []string{
		"I can reproduce this on staging with a fresh account.", "It happens about one time in five, and more often under load.",
		"The log shows nothing unusual around that time.", "Two customers have written to support about it this week.",
		"Clearing the cache helps for a while, and then it comes back.", "I expected the same behaviour as in the previous version.",
		"We should add a test for this before we change anything.", "The cause may be the retry that was added to the client.",
		"A workaround is to reload the page and try once more.", "This needs a decision from the product side first.",
	}
)

// dice makes the choices for one repository.
type dice struct{ *rand.Rand }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

func (d dice) pick(from []string) string { return from[d.IntN(len(from))] }

// person favours the first people, as a few do most of the work in a real team.
func (d dice) person() string { return people[min(d.IntN(len(people)), d.IntN(len(people)))] }

func (d dice) text(least, most int) string {
	var sentences []string
	for _, i := range d.Perm(len(prose))[:least+d.IntN(most-least+1)] {
		sentences = append(sentences, prose[i])
	}
	return strings.Join(sentences, " ")
}

func (d dice) issue(number int, milestones []milestone) issue {
	i := issue{number: number, title: d.pick(places) + " " + d.pick(faults) + " " + d.pick(causes), body: d.text(2, 8), author: d.person(), closed: d.chance(45)}
	for _, l := range labels {
		if d.chance(l.percent) {
			i.labels = append(i.labels, l.name)
		}
	}
	if d.chance(60) {
		i.assignee = d.person()
	}
	if len(milestones) > 0 && d.chance(50) {
		i.milestone = milestones[d.IntN(len(milestones))].title
	}
	for len(i.comments) < 6 && d.chance(50) {
		i.comments = append(i.comments, comment{d.person(), d.text(1, 3)})
	}
	return i
}

func invent(seed uint64, name string, issues, pulls int, milestones []milestone, releases ...string) repository {
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	r := repository{name: name, milestones: milestones, releases: releases}
	for n := range issues {
		r.issues = append(r.issues, d.issue(n+1, milestones))
	}
	for n := range pulls {
		p := pull{number: issues + n + 1, fixes: 1 + d.IntN(issues), files: 1 + d.IntN(4), author: d.person(), closed: n%4 == 2}
		p.branch, p.review = fmt.Sprintf("%s/fix-%d", p.author, p.fixes), d.pick([]string{"APPROVED", "REQUEST_CHANGES", ""})
		r.pulls = append(r.pulls, p)
	}
	return r
}

func (i issue) has(label string) bool { return slices.Contains(i.labels, label) }

// open returns the open issues that pass a test.
func (r repository) open(test func(issue) bool) []issue {
	return slices.DeleteFunc(slices.Clone(r.issues), func(i issue) bool { return i.closed || !test(i) })
}

func (r repository) openPulls() []pull {
	return slices.DeleteFunc(slices.Clone(r.pulls), func(p pull) bool { return p.closed })
}
