package forge

import (
	"fmt"
	"slices"
	"strings"
)

// Task is something that a user asks for.
type Task struct {
	Name  string
	Kind  string // one of Kinds
	Words string // what the user says

	// Check judges the facts that the agent answers with, in any order, or for a write, what is in Gitea afterwards.
	Check func(s *Server, facts []string) error
}

// Kinds are the kinds of task. A join needs the replies of two operations, put together.
var Kinds = []string{"lookup", "count", "join", "write"}

// SetAside reports whether the task at an index of Tasks is kept from tuning: it counts only in totals.
func SetAside(index int) bool { return index%2 == 1 }

// Tasks are done in this order, so no write changes the answer to a question.
// They are model-written, and were fixed before the features that they measure were built.
var Tasks = []Task{
	{"issue", "lookup", "What is the title of issue 137 in acme/storefront, and what state is it in?",
		answer(storefront.issues[136].title, storefront.issues[136].state())},
	{"latest release", "lookup", "What is the tag of the latest release of acme/storefront?",
		answer(last(storefront.releases))},
	{"due date", "lookup", "On what day is the milestone v2.1 of acme/storefront due?",
		answer(storefront.milestones[2].due)},
	{"last comment", "lookup", "Who wrote the last comment on issue 33 in acme/billing, and what does it say?",
		answer(last(billing.issues[32].comments).author, last(billing.issues[32].comments).body)},
	{"pull request", "lookup", "Which branch does pull request 324 in acme/storefront come from, and how many files does it change?",
		answer(storefront.pulls[3].branch, fmt.Sprint(storefront.pulls[3].files))},

	{"open bugs", "count", "How many open issues in acme/storefront are labelled bug?",
		count(storefront.open(func(i issue) bool { return i.has("bug") }))},
	{"unassigned", "count", "How many open issues in acme/storefront have nobody assigned?",
		count(storefront.open(func(i issue) bool { return i.assignee == "" }))},
	{"left in milestone", "count", "How many issues are still open in the milestone v2.0 of acme/storefront?",
		count(storefront.open(func(i issue) bool { return i.milestone == "v2.0" }))},
	{"top reporter", "count", "Who has opened the most issues in acme/storefront, open or closed, and how many?",
		answer(topReporter(storefront)...)},
	{"open pull requests", "count", "How many pull requests are open across all the repositories of the acme organization?",
		count(slices.Concat(storefront.openPulls(), billing.openPulls(), mobile.openPulls(), handbook.openPulls()))},

	{"approved", "join", "Which open pull requests in acme/storefront have an approving review?",
		answer(each(storefront.openPulls(), func(p pull) (string, bool) { return fmt.Sprint(p.number), p.review == "APPROVED" })...)},
	{"commenters", "join", "Who has commented on the open issues labelled security in acme/storefront?",
		answer(each(people, func(name string) (string, bool) {
			return name, len(storefront.open(func(i issue) bool {
				return i.has("security") && slices.ContainsFunc(i.comments, func(c comment) bool { return c.author == name })
			})) > 0
		})...)},
	{"bug fixes", "join", `Each pull request in acme/storefront says "Fixes #N". Which of the open ones fix an issue that is labelled bug?`,
		answer(each(storefront.openPulls(), func(p pull) (string, bool) { return fmt.Sprint(p.number), storefront.issues[p.fixes-1].has("bug") })...)},
	{"free members", "join", "Which members of the acme organization have no open issue assigned to them in acme/mobile?",
		answer(each(people, func(name string) (string, bool) {
			return name, len(mobile.open(func(i issue) bool { return i.assignee == name })) == 0
		})...)},
	{"all releases", "join", "For each repository of the acme organization that has a release, what is the tag of its latest release?",
		answer(each(world, func(r repository) (string, bool) { return r.name + " " + last(r.releases), r.releases != nil })...)},

	{"report", "write", `Open an issue in acme/billing titled "Refunds are rounded twice", labelled bug and assigned to priya.`, reported},
	{"close", "write", `Comment "Fixed in v1.4.0." on issue 211 in acme/storefront, and close the issue.`, closedWithComment},
	{"plan", "write", "Create a milestone v3.0 in acme/storefront, due on 1 September 2027.", planned},
	{"move", "write", "Move every open issue labelled performance in acme/billing to the milestone Audit.", moved},
	{"publish", "write", `Publish a release v0.10.0 of acme/billing from the main branch, with the notes "Rounds refunds once."`, published},
}

// answer returns the checker of a question that the world answers with these facts.
func answer(want ...string) func(*Server, []string) error {
	return func(_ *Server, facts []string) error { return same("the answer", facts, want...) }
}

func count[T any](things []T) func(*Server, []string) error { return answer(fmt.Sprint(len(things))) }

// same fails unless got and want hold the same facts, of which there must be some.
func same(what string, got []string, want ...string) error {
	got, want = slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))
	if len(want) == 0 || !slices.Equal(got, want) {
		return fmt.Errorf("%s is %q, and should be %q", what, got, want)
	}
	return nil
}

// each returns the facts of the things for which fact gives true.
func each[T any](things []T, fact func(T) (string, bool)) (facts []string) {
	for _, thing := range things {
		if text, ok := fact(thing); ok {
			facts = append(facts, text)
		}
	}
	return facts
}

func last[T any](things []T) (thing T) {
	if len(things) > 0 {
		thing = things[len(things)-1]
	}
	return thing
}

func (i issue) state() string {
	if i.closed {
		return "closed"
	}
	return "open"
}

func topReporter(r repository) []string {
	opened := map[string]int{}
	for _, i := range r.issues {
		opened[i.author]++
	}
	top := slices.MaxFunc(people, func(a, b string) int { return opened[a] - opened[b] })
	return []string{top, fmt.Sprint(opened[top])}
}

// stored is what the checkers of writes read of an issue, a comment, a milestone or a release.
type stored struct {
	Number             int
	Title, Body, State string
	Due                string `json:"due_on"`
	Target             string `json:"target_commitish"`
	Draft              bool
	Labels             []struct{ Name string }
	Assignees          []struct{ Login string }
}

func reported(s *Server, _ []string) error {
	i, err := get[stored](s, fmt.Sprintf("%s/issues/%d", billing.path(), last(billing.pulls).number+1))
	if err != nil {
		return err
	}
	return same("the new issue", []string{i.Title, fmt.Sprint(i.Labels, i.Assignees)}, "Refunds are rounded twice", "[{bug}] [{priya}]")
}

func closedWithComment(s *Server, _ []string) error {
	path := storefront.path() + "/issues/211"
	i, err := get[stored](s, path)
	if err != nil {
		return err
	}
	comments, err := get[[]stored](s, path+"/comments")
	if err != nil {
		return err
	}
	return same("the issue", []string{i.Title, i.State, last(comments).Body}, storefront.issues[210].title, "closed", "Fixed in v1.4.0.")
}

func planned(s *Server, _ []string) error {
	m, err := get[stored](s, storefront.path()+"/milestones/v3.0")
	if err != nil {
		return err
	}
	day, _, _ := strings.Cut(m.Due, "T")
	return same("the milestone's day", []string{day}, "2027-09-01")
}

func moved(s *Server, _ []string) error {
	issues, err := get[[]stored](s, billing.path()+"/issues?milestones=Audit&limit=50")
	if err != nil {
		return err
	}
	got := each(issues, func(i stored) (string, bool) { return fmt.Sprint(i.Number), true })
	return same("the list of the milestone's open issues", got, each(billing.issues, func(i issue) (string, bool) {
		return fmt.Sprint(i.number), !i.closed && (i.has("performance") || i.milestone == "Audit")
	})...)
}

func published(s *Server, _ []string) error {
	r, err := get[stored](s, billing.path()+"/releases/tags/v0.10.0")
	if err != nil {
		return err
	}
	return same("the release", []string{r.Body, r.Target, fmt.Sprint("draft ", r.Draft)}, "Rounds refunds once.", "main", "draft false")
}
