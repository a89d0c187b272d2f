package main

type task struct {
	goal  string
	steps []step
}

// step is one operation: its id, the words to search for it by, and the members of its arguments.
type step struct{ id, words, args string }

// The names and numbers are those in the document's examples.
const (
	repo  = `"owner":"octocat","repo":"Hello-World"`
	issue = repo + `,"issue_number":1347`
	pull  = repo + `,"pull_number":1347`
	sha   = `"6dcb09b5b57875f334f61aebed695e2e4193db5e"`
)

var tasks = []task{
	{"Report a bug unless it is known", []step{
		{"issues_list_for_repo", "list the open issues of a repository", repo + `,"labels":"bug"`},
		{"issues_create", "open a new issue", repo + `,"title":"Crash on start","body":"It stops with an empty config."`},
		{"issues_add_labels", "label an issue", issue + `,"body":{"labels":["bug"]}`},
	}},
	{"Answer an issue and close it", []step{
		{"issues_get", "read an issue", issue},
		{"issues_list_comments", "read the comments on an issue", issue},
		{"issues_create_comment", "comment on an issue", issue + `,"body":"Fixed in 1.0.1."`},
		{"issues_update", "close an issue", issue + `,"state":"closed"`},
	}},
	{"Review a pull request", []step{
		{"pulls_get", "read a pull request", pull},
		{"pulls_list_files", "files changed in a pull request", pull},
		{"pulls_create_review", "approve a pull request with a review", pull + `,"event":"APPROVE"`},
	}},
	{"Merge the open pull request if it is approved", []step{
		{"pulls_list", "list open pull requests", repo},
		{"pulls_list_reviews", "reviews of a pull request", pull},
		{"pulls_merge", "merge a pull request", pull + `,"merge_method":"squash"`},
	}},
	{"Open a pull request and ask for a review", []step{
		{"repos_get", "read a repository", repo},
		{"pulls_create", "open a pull request", repo + `,"title":"Amazing new feature","head":"new-topic","base":"master"`},
		{"pulls_request_reviewers", "request a reviewer", pull + `,"reviewers":["hubot"]`},
	}},
	{"See why a build failed and run it again", []step{
		{"actions_list_workflow_runs_for_repo", "list failed workflow runs", repo + `,"status":"failure"`},
		{"actions_list_jobs_for_workflow_run", "jobs of a workflow run", repo + `,"run_id":30433642`},
		{"actions_re_run_workflow", "re-run a workflow", repo + `,"run_id":30433642`},
	}},
	{"Publish the next release", []step{
		{"repos_get_latest_release", "latest release", repo},
		{"repos_list_commits", "list recent commits", repo + `,"since":"2013-02-27T19:35:32Z"`},
		{"repos_create_release", "publish a release", repo + `,"tag_name":"v1.0.1","body":"Fixes all the bugs."`},
	}},
	{"Start a branch at the newest commit", []step{
		{"repos_list_commits", "list recent commits", repo},
		{"git_create_ref", "create a branch reference", repo + `,"ref":"refs/heads/fix","sha":` + sha},
	}},
	{"Give a colleague access", []step{
		{"users_get_by_username", "look up a user", `"username":"hubot"`},
		{"repos_list_collaborators", "list a repository's collaborators", repo},
		{"repos_add_collaborator", "add a collaborator", repo + `,"username":"hubot","permission":"push"`},
	}},
	{"Find a library, star it and fork it", []step{
		{"search_repos", "search repositories", `"q":"tetris language:assembly"`},
		{"activity_star_repo_for_authenticated_user", "star a repository", `"owner":"dtrupenn","repo":"Tetris"`},
		{"repos_create_fork", "fork a repository", `"owner":"dtrupenn","repo":"Tetris"`},
	}},
}
