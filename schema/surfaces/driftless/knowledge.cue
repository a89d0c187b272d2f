package driftless

import (
	"list"
	"strings"
)

// Files or folders, relative to the repository's root.
#Paths: [...strings.MinRunes(1) & strings.MaxRunes(200)] & list.MaxItems(20)

#TopicBrief: {
	slug:    string
	title:   string
	summary: string
	// The project that tracks work on this topic.
	project_id?: #ID
}

#Topic: {
	#TopicBrief
	body: string
	files: #Paths
}

specs: retrieve_context: {
	kind:    "query"
	entry:   true
	group:   "knowledge"
	summary: "START HERE. Find the topics that govern a task, best first. They lead on to projects, then collections, then the broker; stop once you have your answer."
	tool: name: "context_retrieve"
	http: "GET /api/topics"
	args: {
		// What you are about to do, in your own words.
		task:   =~"\\S" & strings.MaxRunes(1000)
		files?: #Paths
	}
	examples: [{task: "triage the failed GitHub issue sync"}]
	page: {of: #TopicBrief, full: #Topic, default: 10, max: 25}
	say: "{page.count, plural, =0 {No topic bears on this task.} one {One topic bears on this task.} other {Showing # topics, best first.}}"
	nextMoves: [
		{query: "get_topic", when: "to read the best match", bind: slug: "result.items[0].slug"},
		{query: "next_card", when: "to go straight to its tracked work", bind: project_id: "result.items[0].project_id"},
		{query: "list_projects", when: "to look for the work among the projects"},
		{op: "add_topic", when: "if you know something that no topic says"},
	]
}

specs: get_topic: {
	kind:    "query"
	entry:   true
	group:   "knowledge"
	summary: "Read one topic in full."
	tool: name: "context_get"
	http: "GET /api/topics/{slug}"
	args: slug: #Slug
	examples: [{slug: "github-issue-sync"}]
	result: #Topic
	say:    "This is the topic {result.slug}."
	errors: not_found: nextMoves: [{query: "retrieve_context", when: "to search for it", bind: task: "args.slug"}]
	nextMoves: [
		{query: "next_card", when: "to see whether this is tracked work", bind: project_id: "result.project_id"},
		{query: "list_projects", when: "to look for the work among the projects"},
	]
}

specs: add_topic: {
	kind:  "op"
	group: "knowledge"
	after: ["retrieve_context"]
	summary: "Write down a new topic."
	tool: name: "context_add"
	http: "POST /api/topics"
	args: {
		slug:        #Slug
		title:       #Title
		summary:     *"" | strings.MaxRunes(300)
		body:        *"" | strings.MaxRunes(6000)
		files?:      #Paths
		project_id?: #ID
	}
	result: #TopicBrief
	say:    "Added the topic {result.slug}."
	errors: slug_taken: {
		say: "There is a topic {args.slug} already."
		nextMoves: [{query: "get_topic", when: "to read it", bind: slug: "args.slug"}]
	}
	nextMoves: [{query: "get_topic", when: "to check it", bind: slug: "result.slug"}]
}
