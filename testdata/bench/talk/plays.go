package talk

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// play is how a task is done. Both sides use the same operations and filters.
type play struct {
	// calls does the task one call at a time, and returns the facts of its answer.
	calls func(caller) []string

	// script does the same in JavaScript, by the operations and fields of steps.
	// Waymark's agent runs it where there is one.
	script string
	steps  []step
}

func openIssues(repo, search string, fields ...string) step {
	return in(repo, "issue_list_issues", search, fields...).with("state", "open").with("type", "issues")
}

// openPulls lists pull requests as issues, whose rows are much the smaller.
func openPulls(fields ...string) step {
	return openIssues("storefront", "open pull requests", fields...).with("type", "pulls")
}

func milestone(repo, name string, fields ...string) step {
	return in(repo, "issue_get_milestones_list", "milestone", fields...).with("name", name)
}

func repositories(search string, fields ...string) step {
	return step{"org_list_repos", search, object{"org": "acme"}, fields}
}

var (
	bugs         = openIssues("storefront", "open issues").with("labels", "bug")
	assignments  = openIssues("storefront", "open issues", "assignees")
	reporters    = openIssues("storefront", "issues", "user.login").with("state", "all")
	pullCounters = repositories("repositories of the organization", "open_pr_counter")
	reviews      = in("storefront", "repo_list_pull_reviews", "pull requests review", "state").with("index", eachIssue)
	security     = openIssues("storefront", "open issues", "number").with("labels", "security")
	commenters   = in("storefront", "issue_get_comments", "commented on issues", "user.login").with("index", eachIssue)
	fixed        = in("storefront", "issue_get_issue", "issue", "labels.name").with("index", eachIssue)
	labelled     = openIssues("storefront", "issue", "labels.name").with("labels", "bug") // to see what a label is like
	members      = step{"org_list_members", "members of the organization", object{"org": "acme"}, []string{"login"}}
	busy         = openIssues("mobile", "open issue", "assignees.login")
	released     = repositories("repository of the organization", "name", "release_counter")
	latest       = in("storefront", "repo_get_latest_release", "latest release", "tag_name")
)

// plays has a play for each of forge.Tasks, by its name.
var plays = map[string]play{
	"issue": {calls: func(c caller) []string {
		issue := c.one(in("storefront", "issue_get_issue", "title of issue", "title", "state").with("index", 137))
		return []string{issue.text("title"), issue.text("state")}
	}},
	"latest release": {calls: func(c caller) []string { return c.one(latest).texts("tag_name") }},
	"due date": {calls: func(c caller) []string {
		day, _, _ := strings.Cut(final(c.all(milestone("storefront", "v2.1", "due_on"))).text("due_on"), "T")
		return []string{day}
	}},
	"last comment": {calls: func(c caller) []string {
		comment := final(c.all(in("billing", "issue_get_comments", "comment on issue", "user.login", "body").with("index", 33)))
		return []string{comment.text("user.login"), comment.text("body")}
	}},
	"pull request": {calls: func(c caller) []string {
		pull := c.one(in("storefront", "repo_get_pull_request", "pull request", "head.ref", "changed_files").with("index", 324))
		return []string{pull.text("head.ref"), pull.text("changed_files")}
	}},

	"open bugs": {
		func(c caller) []string { return []string{fmt.Sprint(len(c.all(bugs)))} },
		`return [...rows("issue_list_issues", {owner: "acme", repo: "storefront", state: "open", type: "issues", labels: "bug"})].length`,
		[]step{bugs},
	},
	"unassigned": {
		func(c caller) []string {
			return []string{fmt.Sprint(len(slices.DeleteFunc(c.all(assignments), func(issue row) bool { return issue.rows("assignees[*]") != nil })))}
		},
		`return [...rows("issue_list_issues", {owner: "acme", repo: "storefront", state: "open", type: "issues"})].filter(i => !i.assignees?.length).length`,
		[]step{assignments},
	},
	"left in milestone": {calls: func(c caller) []string {
		return final(c.all(milestone("storefront", "v2.0", "open_issues"))).texts("open_issues")
	}},
	"top reporter": {
		func(c caller) []string {
			opened, top := map[string]int{}, ""
			for _, issue := range c.all(reporters) {
				author := issue.text("user.login")
				if opened[author]++; opened[author] > opened[top] {
					top = author
				}
			}
			return []string{top, fmt.Sprint(opened[top])}
		},
		`const opened = {};
for (const i of rows("issue_list_issues", {owner: "acme", repo: "storefront", state: "all", type: "issues"})) opened[i.user.login] = (opened[i.user.login] ?? 0) + 1;
return Object.entries(opened).sort((a, b) => b[1] - a[1])[0]`,
		[]step{reporters},
	},
	"open pull requests": {calls: func(c caller) []string {
		var sum int64
		for _, repository := range c.all(pullCounters) {
			n, _ := repository.number("open_pr_counter").Int64() // a missing count spoils the sum, which is checked
			sum += n
		}
		return []string{fmt.Sprint(sum)}
	}},

	"approved": {
		func(c caller) []string {
			return where(c.all(openPulls("number")), "number", func(pull row) bool {
				return slices.ContainsFunc(c.all(reviews.with("index", pull.number("number"))), func(review row) bool { return review.text("state") == "APPROVED" })
			})
		},
		`return [...rows("issue_list_issues", {owner: "acme", repo: "storefront", state: "open", type: "pulls"})]
.filter(p => [...rows("repo_list_pull_reviews", {owner: "acme", repo: "storefront", index: p.number})].some(r => /approv/i.test(r.state))).map(p => p.number)`,
		[]step{openPulls("number"), reviews},
	},
	"commenters": {
		func(c caller) []string {
			names := map[string]bool{}
			for _, issue := range c.all(security) {
				for _, comment := range c.all(commenters.with("index", issue.number("number"))) {
					names[comment.text("user.login")] = true
				}
			}
			return slices.Collect(maps.Keys(names))
		},
		`const names = new Set();
for (const i of rows("issue_list_issues", {owner: "acme", repo: "storefront", state: "open", type: "issues", labels: "security"}))
for (const c of rows("issue_get_comments", {owner: "acme", repo: "storefront", index: i.number})) names.add(c.user.login);
return [...names]`,
		[]step{security, commenters},
	},
	"bug fixes": {
		func(c caller) []string {
			return where(c.all(openPulls("number", "body")), "number", func(pull row) bool {
				var index int
				_, err := fmt.Sscanf(pull.text("body"), "Fixes #%d", &index)
				return err == nil && slices.Contains(c.one(fixed.with("index", index)).texts("labels[*].name"), "bug")
			})
		},
		`return [...rows("issue_list_issues", {owner: "acme", repo: "storefront", state: "open", type: "pulls"})]
.filter(p => call("issue_get_issue", {owner: "acme", repo: "storefront", index: Number(p.body.match(/Fixes #(\d+)/)[1])}).labels.some(l => l.name == "bug")).map(p => p.number)`,
		[]step{openPulls("number", "body"), labelled, fixed},
	},
	"free members": {
		func(c caller) []string {
			var assigned []string
			for _, issue := range c.all(busy) {
				assigned = append(assigned, issue.texts("assignees[*].login")...)
			}
			return where(c.all(members), "login", func(member row) bool { return !slices.Contains(assigned, member.text("login")) })
		},
		`const busy = [...rows("issue_list_issues", {owner: "acme", repo: "mobile", state: "open", type: "issues"})].flatMap(i => i.assignees ?? []).map(u => u.login);
return [...rows("org_list_members", {org: "acme"})].map(u => u.login).filter(name => !busy.includes(name))`,
		[]step{busy, members},
	},
	"all releases": {
		func(c caller) (facts []string) {
			for _, name := range where(c.all(released), "name", func(r row) bool { return r.text("release_counter") != "0" }) {
				facts = append(facts, name+" "+c.one(latest.with("repo", name)).text("tag_name"))
			}
			return facts
		},
		`return [...rows("org_list_repos", {org: "acme"})].filter(r => r.release_counter)
.map(r => r.name + " " + call("repo_get_latest_release", {owner: "acme", repo: r.name}).tag_name)`,
		[]step{released, latest},
	},

	"report": writes(func(c caller) {
		labels := slices.DeleteFunc(c.all(in("billing", "issue_list_labels", "labelled", "id", "name")), func(label row) bool { return label.text("name") != "bug" })
		c.one(in("billing", "issue_create_issue", "open an issue").with("title", "Refunds are rounded twice").
			with("labels", []any{final(labels).number("id")}).with("assignees", []string{"priya"}))
	}),
	"close": writes(func(c caller) {
		c.one(in("storefront", "issue_create_comment", "comment on issue").with("index", 211).with("body", "Fixed in v1.4.0."))
		c.one(in("storefront", "issue_edit_issue", "close the issue").with("index", 211).with("state", "closed"))
	}),
	"plan": writes(func(c caller) {
		c.one(in("storefront", "issue_create_milestone", "create a milestone").with("title", "v3.0").with("due_on", "2027-09-01T12:00:00Z"))
	}),
	"move": writes(func(c caller) {
		audit := final(c.all(milestone("billing", "Audit", "id"))).number("id")
		for _, issue := range c.all(openIssues("billing", "open issue", "number").with("labels", "performance")) {
			c.one(in("billing", "issue_edit_issue", "move issue to the milestone").with("index", issue.number("number")).with("milestone", audit))
		}
	}),
	"publish": writes(func(c caller) {
		c.one(in("billing", "repo_create_release", "publish a release").with("tag_name", "v0.10.0").with("target_commitish", "main").with("body", "Rounds refunds once."))
	}),
}

// writes returns the play of a task that has an effect, and no answer.
func writes(do func(caller)) play {
	return play{calls: func(c caller) []string {
		do(c)
		return nil
	}}
}

// where returns a field of each row that passes a test.
func where(rows []row, field string, test func(row) bool) (facts []string) {
	for _, r := range rows {
		if test(r) {
			facts = append(facts, r.text(field))
		}
	}
	return facts
}
