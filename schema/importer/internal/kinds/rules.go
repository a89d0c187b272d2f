package kinds

import (
	"cmp"
	"fmt"
	"slices"
)

// verdict is what an operation is taken to do: it reads, changes or destroys.
type verdict struct {
	effect effect
	doubt  string // why it may be wrong, or "" if nothing speaks against it
}

func doubtful(e effect, format string, args ...any) verdict {
	return verdict{e, fmt.Sprintf(format, args...)}
}

// judgeGet takes a GET for a read, unless it is named for a change.
func (e evidence) judgeGet() verdict {
	// Of a GET, "check" or "compare" says as clearly as "get" that it only reads.
	path, read := e.byPath, e.called(func(v verb) bool { return v.effect == reads || v.effect == computes })
	// A word that is mostly a noun counts only where a verb would stand: /dialog.open, or /doors/{id}/open with no reply.
	standsAsVerb := len(e.tail) == 1 && !e.endsOpen && read.effect == nothing && (e.rpc || e.afterHole && e.Result == nil)
	if !path.writes() || path.usage == asNoun && !standsAsVerb || aboutAction(e.tail) || slices.Contains(e.before, "search") ||
		path.usage == asEither && (len(e.tail) > 1 && e.tail[0] != path.word || e.endsOpen && e.Result != nil) {
		path = verb{}
	}
	told := e.toldToChange()
	switch {
	case path.writes() && told.writes():
		return verdict{effect: max(path.effect, told.effect)}
	case told.writes() && (read.effect != nothing || e.byPath.effect == reads):
		if told == e.bySummary && told.usage == asVerb {
			return doubtful(changes, "it is named both for %q and for a read", told.word)
		}
	case told.writes() && e.byPath.writes():
		return verdict{effect: told.effect}
	case told.writes():
		return doubtful(told.effect, "it is called %q, but its path names no change", told.word)
	case !path.writes():
	case read.effect == nothing && path.usage == asVerb:
		return verdict{effect: path.effect}
	case read.effect == nothing && (len(e.tail) == 1 || !e.answersRows()):
		return doubtful(path.effect, "%q may name a thing rather than a change", path.word)
	case path.usage == asVerb && len(e.tail) == 1:
		return doubtful(path.effect, "its path says %q, but it is called %q", path.word, read.word)
	case len(e.tail) == 1:
		return doubtful(reads, "it is called %q, but its path says %q", read.word, path.word)
	}
	return verdict{effect: reads}
}

// toldToChange returns the verb with which a GET's operationId or summary asks for a change.
// A word that may be a noun counts only before an article, as in "Open a view".
func (e evidence) toldToChange() verb {
	words := withoutFillers(e.summary)
	if v := e.bySummary; v.writes() && len(words) > 0 {
		hasArticle := len(e.summary) > 1 && slices.Contains(articles, e.summary[1])
		if hasArticle || v.usage == asVerb && !aboutAction(words) || v.usage == asEither && !aboutAction(words) && words[0] == v.word && !e.answersRows() {
			return v
		}
	}
	if v := e.byName; v.writes() && !aboutAction(e.name) && (v.usage == asVerb || v.usage == asEither && e.name[0] == v.word && !e.answersRows()) {
		return v
	}
	return verb{}
}

// judgePost takes a POST for a write, unless it is named for a read and nothing speaks against that.
func (e evidence) judgePost() verdict {
	if v := e.judgeWrite(); v.effect == destroys {
		return v
	}
	read := e.judgeReading()
	change := e.called(func(v verb) bool {
		return v.writes() && (v.usage != asNoun || v == e.bySummary || e.byPath.effect != reads)
	})
	// A path such as /archive may name what is searched, so it gives way to a name that says so.
	if e.byPath.writes() && (e.byPath.usage != asNoun || len(e.tail) == 1) {
		change = e.byPath
	}
	switch {
	case change.writes() && change.usage != asVerb && read.effect == reads:
		return doubtful(changes, "it is named both for %q and for a read", change.word)
	case change.writes():
		return verdict{effect: changes}
	case read.effect != reads:
		return read
	}
	if against := e.againstReading(); against != "" {
		return doubtful(changes, "it is named like a read, but %s", against)
	}
	if e.answers("201") {
		return doubtful(reads, "it is named and shaped like a search, but answers 201")
	}
	return read
}

// judgeReading weighs only what speaks for a POST being a read.
func (e evidence) judgeReading() verdict {
	path, called := e.byPath, e.called(isRead)
	// In /saved_search and /list_items the verb may be part of a thing's name, and in /list/{id} all of it.
	plain := path.usage == asVerb || len(e.tail) == 1 && !e.endsOpen || e.rpc && e.tail[0] == path.word || slices.Contains(e.tail, "by")
	agreed := e.byName.effect == reads && e.bySummary.effect == reads
	report := slices.Contains(reports, last(e.tail))
	computed := cmp.Or(e.called(func(v verb) bool { return v.effect == computes }), path)
	switch described := e.byDescription.effect == reads; {
	case path.effect == reads && (plain || called.effect == reads || described || e.selects()):
		return verdict{effect: reads}
	case path.effect == computes && called.effect != reads:
		return doubtful(changes, "%q may change nothing", path.word)
	case called.effect == reads && (e.Result != nil || agreed) && (e.byName.effect == reads || e.Said.Summary != ""):
		if called.usage != asVerb && !agreed && !described && !e.answersRows() && !report {
			return doubtful(changes, "only the word %q says that it reads", called.word)
		}
		return verdict{effect: reads}
	case report && (e.rpc || described || e.selects()), slices.Contains(e.before, "search") && e.selects():
		return verdict{effect: reads}
	case path.effect == reads && e.tail[0] == path.word && !e.endsOpen && !e.stored:
		return doubtful(reads, "%q may be part of a thing's name", path.word)
	case described && e.Result != nil && computed.effect != computes:
		return doubtful(reads, "only its description says that it reads")
	case e.answersRows() && e.hasArgument(positions...) && e.hasArgument(selectors...):
		return doubtful(reads, "only its shape says that it searches")
	case e.stored || e.answers("201"):
	case computed.effect == computes:
		return doubtful(changes, "%q may change nothing", computed.word)
	case path.effect == reads || called.effect == reads || report || e.selects() || slices.Contains(e.before, "search") || last(e.tail) == "graphql",
		len(e.summary) > 0 && e.summary[0] == "returns":
		return doubtful(changes, "too little says that it only reads")
	}
	return verdict{effect: changes}
}

// againstReading returns what makes a POST that is named like a read look like a write, or "".
func (e evidence) againstReading() string {
	word, searches := e.byPath.word, e.byPath.effect == reads && e.answersRows()
	isMinted := func(words []string) bool { return slices.Contains(minted, last(words)) }
	switch {
	case e.answers("201") && !searches, e.answers("202") && !e.answers("200"):
		return "its status says that it makes or starts something"
	case e.answers("204") && e.Result == nil:
		return "it answers with nothing"
	case e.stored && !e.answersRows():
		return "it posts to where things are stored"
	case e.byDescription.writes() && e.byDescription.usage == asVerb && (!searches || e.called(isRead).effect != reads):
		return fmt.Sprintf("its description says %q", e.byDescription.word)
	case e.hasArgument("idempotencykey"):
		return "it takes an idempotency key"
	case e.hasArgument("sql", "statement", "statements", "mutation") || slices.Contains(e.before, "sql") || last(e.tail) == "sql" || last(e.tail) == "graphql",
		word == "query" && !e.afterHole && e.hasArgument("query", "q") && !e.answersRows():
		return "it takes a statement, which may write"
	case (word == "read" || word == "view") && last(e.tail) == word && !e.rpc && (e.afterHole && len(e.tail) == 1 || !e.answersRows()):
		return "it may mark something as seen"
	case !e.answersRows() && (isMinted(e.tail) || isMinted(e.name)):
		return "what it gets is often made for the caller"
	}
	return ""
}

// judgeWrite tells a write that destroys from one that only changes.
func (e evidence) judgeWrite() verdict {
	path := e.byPath
	called := e.called(func(v verb) bool { return v.effect == destroys && v.usage != asNoun })
	other := e.called(func(v verb) bool { return v.effect != nothing && v.effect != destroys && v.usage != asNoun })
	switch {
	case path.effect == destroys && (called.effect == destroys || len(e.tail) == 1):
		return verdict{effect: destroys}
	case path.effect == destroys && other.effect == nothing && path.usage != asNoun:
		if path.usage == asVerb && !aboutAction(e.tail) {
			return verdict{effect: destroys}
		}
		return doubtful(destroys, "%q may be part of a thing's name", path.word)
	case path.effect == destroys && path.usage == asVerb && other.writes() && !aboutAction(e.tail) && !slices.Contains(minted, last(e.tail)):
		return doubtful(destroys, "it is named both for %q and for %q", path.word, other.word)
	case called.effect != destroys, other.effect == reads && path.effect == reads:
		return verdict{effect: changes}
	case other.effect != nothing:
		return doubtful(destroys, "it is named both for %q and for %q", called.word, other.word)
	}
	return verdict{effect: destroys}
}
