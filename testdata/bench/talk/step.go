package talk

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/waymark/waymark/testdata/offered"
)

// step is a call of one operation.
type step struct {
	id     string // the operation's, in snake case
	search string // some of the task's words, by which to look for the operation
	args   object
	fields []string // the dotted paths that the task needs of the result, or of each row
}

// things says what each operation gives, so that a field seen in one answer is known for all that give the same.
var things = map[string]string{
	"issue_get_issue": "issue", "issue_list_issues": "issue", "issue_create_issue": "issue", "issue_edit_issue": "issue",
	"issue_get_comments": "comment", "issue_create_comment": "comment",
	"issue_get_milestones_list": "milestone", "issue_create_milestone": "milestone",
	"repo_get_latest_release": "release", "repo_create_release": "release",
	"repo_get_pull_request": "pull request", "repo_list_pull_reviews": "review",
	"issue_list_labels": "label", "org_list_repos": "repository", "org_list_members": "user",
}

// in returns a step in one of the organization's repositories.
func in(repo, id, search string, fields ...string) step {
	return step{id, search, object{"owner": "acme", "repo": repo}, fields}
}

func (s step) with(name string, value any) step {
	s.args = maps.Clone(s.args)
	s.args[name] = value
	return s
}

func (s step) lists() bool { return strings.Contains(s.id, "_list") || s.id == "issue_get_comments" }

func (s step) writes() bool {
	return strings.Contains(s.id, "_create_") || strings.Contains(s.id, "_edit_")
}

// eachIssue stands for the index in a step that is made for each row of its play's first step.
const eachIssue = "each"

// caller is either side's agent, as a play sees it.
type caller interface {
	one(step) row   // reads one thing, or writes
	all(step) []row // reads a whole list
}

// row is a result, or a part of one.
type row struct{ value any }

// rows returns what is at a path such as labels[*].name.
func (r row) rows(path string) (found []row) {
	for _, value := range offered.At(r.value, path) {
		found = append(found, row{value})
	}
	return found
}

func (r row) texts(path string) (found []string) {
	for _, value := range offered.At(r.value, path) {
		found = append(found, fmt.Sprint(value))
	}
	return found
}

func (r row) text(path string) string { return strings.Join(r.texts(path), " ") }

func (r row) number(path string) json.Number { return json.Number(r.text(path)) }

// final returns the last of some rows, or an empty one.
func final(rows []row) row {
	if len(rows) == 0 {
		return row{}
	}
	return rows[len(rows)-1]
}
