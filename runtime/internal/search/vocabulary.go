package search

import (
	"slices"
	"strings"
	"sync"
)

// This file holds the English that most APIs share. The words of one API belong in its specs' keywords.

var (
	stopWords = set(`a am an and another any are as at be been by can did do does for from has have how i if in into is it its
		of off on one or our out please s some that the their there these this to up was we were what when where whether which with`)
	questions    = set("am are can did do does has have how is was were what when where which who whose why")
	preamble     = set("can do how i like need please to want we would")  // may stand before the verb
	determiners  = set("a all an every my our that the these this those") // may follow a verb
	conjunctions = set("and then")                                        // may stand before a further verb
)

func set(list string) map[string]bool {
	members := map[string]bool{}
	for member := range strings.FieldsSeq(list) {
		members[member] = true
	}
	return members
}

// abbreviations are spelt out in documents and queries alike.
var abbreviations = map[string]string{
	"addr": "address", "admin": "administrator", "app": "application", "config": "configuration", "db": "database",
	"dir": "directory", "doc": "document", "env": "environment", "img": "image", "info": "information",
	"msg": "message", "org": "organization", "param": "parameter", "pkg": "package",
	"ref": "reference", "repo": "repository", "stat": "statistics", "vm": "virtual machine",
	"2fa": "two factor", "mfa": "multi factor",
}

// commonVerbs count where they open a query or a clause of it: what people type, and what APIs call it.
var commonVerbs = []struct {
	effect      Effect
	typed, used string
}{
	{Reads, "get, show, see, view, read, fetch, retrieve, display, inspect, look up, open, describe, details, check, download", "get list retrieve read"},
	{Reads, "give me, tell me, show me, get me", "get list retrieve read"},
	{Reads, "find me", "search find list get"},
	{Reads, "list, browse, enumerate", "list get all"},
	{Reads, "find, search, look for, query", "search find list get"},
	{Writes, "create, make, new, set up, open, start, begin, register, post, write, leave, generate", "create add start"},
	{Writes, "add, give, grant, attach, link, connect, assign, allow, put", "add create set"},
	{Writes, "update, edit, change, modify, rename, adjust, fix, correct, configure, mark, make", "update set edit"},
	{Writes, "set, replace, overwrite", "set replace update"},
	{Writes, "enable, turn on, switch on, activate", "enable set create"},
	{Writes, "trigger, run, launch, fire, execute, invoke", "trigger start run create"},
	{Writes, "send, post, upload, submit, publish", "send upload submit create"},
	{Writes, "restore, undelete, recover, bring back", "restore"},
	{Writes | Removes, "delete, remove, drop, destroy, erase, discard, clear, purge, revoke, uninstall, unregister, detach, unlink, take away", "delete remove"},
	{Writes | Removes, "disable, turn off, switch off, deactivate", "disable delete remove"},
	{Writes | Removes, "stop, cancel, abort, withdraw", "stop cancel remove delete disable"},
}

// synonyms count anywhere in a query. Each word of a line stands for the others,
// or with an arrow, those before it stand for those after.
const synonyms = `
my, me, mine, myself > authenticated, current, your
someone, somebody, person, people, who, whom, whose, whoever > user, person, people, member
account > user
user > member, account
when > date, time
where > location, place, address
how many, number of > count, total
latest, newest, recent
access, permission
allow > access, permission
restrict, restriction, limit
watch, subscribe, subscription
activity, event
history, revision > version, log
react > reaction
assign, assignee
diff, difference > compare
folder, subfolder, directory
setting, configuration, preference
policy > permission, rule
hook, webhook
waiting > pending
approve, approval
overall > total
cost, usage, billing
state, status
mail, email
picture, photo, image
look like > image, picture, photo
log in, sign in > login, session
log out, sign out > logout, session
`

type verb struct {
	effect Effect
	likes  []string
}

// thesaurus is keyed by stem, or by two stems with a space between them.
type thesaurus struct {
	verbs map[string]verb
	nouns map[string][]string
}

var vocabulary = sync.OnceValue(func() thesaurus {
	t, known := thesaurus{map[string]verb{}, map[string][]string{}}, stems{}
	keys := func(list string) (all []string) {
		for phrase := range strings.SplitSeq(list, ",") {
			parts := strings.Fields(phrase)
			for i, part := range parts {
				parts[i] = known.stem(part)
			}
			all = append(all, strings.Join(parts, " "))
		}
		return all
	}
	for _, v := range commonVerbs {
		for _, key := range keys(v.typed) {
			t.verbs[key] = verb{t.verbs[key].effect | v.effect, slices.Concat(t.verbs[key].likes, known.terms(v.used))}
		}
	}
	for line := range strings.Lines(strings.TrimSpace(synonyms)) {
		typed, used, oneWay := strings.Cut(line, ">")
		if !oneWay {
			used = typed
		}
		for _, key := range keys(typed) {
			t.nouns[key] = append(t.nouns[key], known.terms(used)...)
		}
	}
	return t
})
