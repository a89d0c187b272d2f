package identify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/naming"
)

// A vocabulary is a set of English words that APIs use in one sense.
type vocabulary map[string]bool

func listed(words string) vocabulary {
	v := vocabulary{}
	for word := range strings.FieldsSeq(words) {
		v[word] = true
	}
	return v
}

// Each of these lists names for one sort of key. An API may ask for a key by one and answer with another.
var (
	opaqueKeys  = []string{"id", "uuid", "guid", "uid", "gid", "sid", "oid", "pk", "identifier"}
	handleKeys  = []string{"login", "username", "handle", "screenname", "nickname"}
	countedKeys = []string{"number", "index", "num", "no", "iid"}
	digestKeys  = []string{"sha", "hash", "digest"}
	spokenKeys  = []string{"slug", "key", "code", "name", "email", "path", "tag", "alias"}

	keyWords = listed(strings.Join(slices.Concat(opaqueKeys, handleKeys, countedKeys, digestKeys, spokenKeys, []string{"token", "ref", "arn"}), " "))
)

var (
	// decorations say how much of a thing a type holds, or where it is used, and not what it is.
	decorations = listed(`simple mini minimal min base basic full brief short summary compact detail details detailed info extended expanded
		public private nullable item result results search response res resp dto model object obj objs def defs schema resource data entity record
		read out output view ref reference list the v1 v2 v3`)

	// qualifiers say which of several things a field names, and not that it is another kind of thing.
	qualifiers = listed(`parent child source target destination dest from to new old default current last first next previous latest base head
		primary main root with without in by of for on selected assigned related linked owning add remove include exclude belongs member`)

	// outsiders say that an id was made elsewhere, so it is a key of its own and names no other thing.
	outsiders = listed("external remote foreign unique global legacy")

	// people are the roles in which a thing names one of the API's users, and persons are what APIs call those.
	people = listed(`assignee author owner creator reporter requester reviewer approver sender recipient member actor editor manager
		collaborator participant follower watcher subscriber moderator inviter invitee uploader committer me self myself`)
	persons = []string{"user", "account", "person", "member"}

	// verbs end a route without naming a thing, as in /orders/search. Those of finders give the collection's own rows.
	finders = listed("list search filter query find lookup all index paginate browse")
	verbs   = listed(`list search filter query find lookup all index paginate browse get info show read fetch retrieve describe create add new
		update edit set patch put post delete remove destroy`)

	// The prefixes of routes, and the formats that end them, name no thing.
	prefixes = listed("api apis rest public admin internal")
	formats  = listed("json xml yaml yml")

	// settings end the names of parameters that choose how to answer, and of arguments that give a position in a list.
	settings = listed("format type kind ext extension lang language locale date period since until before after cursor marker")

	// wrappers are the fields that only hold the thing which a reply is about.
	wrappers = listed("data result results response item items value values record records object payload attributes entries node")

	// plainWords may name a thing of an API, but as a field's name they mostly mean a text.
	plainWords = listed("message role status label version comment note reason certificate content body text")

	// identities are the parts in which a thing may keep its keys.
	identities = listed("metadata meta identity id sys")

	// tagWords make up the name of a field that says what its struct is, such as type or resource_type.
	tagWords = listed("type kind object resource media item entity")

	// operators are the fields of a filter that select by a key, as in {id: {in: [1, 2]}}.
	operators = listed("any in eq equals is")

	// commonFields say nothing of what a struct is.
	commonFields = listed(`id uuid name title description type kind object status state url href self link links htmlurl nodeid metadata tags
		created updated createdat updatedat modifiedat deletedat createdby updatedby createdtime updatedtime key value slug data version active enabled`)
)

// noun returns a name as words joined by _, the last in the singular: flow_run for flowRuns.
func noun(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return strings.Join(append(slices.Clone(words[:len(words)-1]), naming.Singular(words[len(words)-1])), "_")
}

func lastWord(noun string) string { return noun[strings.LastIndex(noun, "_")+1:] }

func isPlural(name string) bool { return nounOf(name) != strings.Join(naming.LowerWords(name), "_") }

func nounOf(name string) string { return noun(naming.LowerWords(name)) }

// coreNoun returns what a type's name is of: repository for MinimalRepository.
func coreNoun(typeName string) string {
	words := naming.LowerWords(typeName)
	core := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return decorations[w] || strings.Trim(w, "0123456789") == "" })
	if len(core) == 0 && len(words) > 0 {
		return noun(words[len(words)-1:])
	}
	return noun(core)
}

// splitKey parts a name into the thing and the key that it names: "order" and "id" for
// orderIds. Either may be "". Of a choice such as issueIdOrKey it keeps the first.
func splitKey(name string) (thing, key string) {
	words := naming.LowerWords(name)
	if i := slices.Index(words, "or"); i > 0 {
		words = words[:i]
	}
	if len(words) == 0 {
		return "", ""
	}
	last := len(words) - 1
	if whole := naming.Singular(strings.Join(words, "")); slices.Contains(handleKeys, whole) {
		return "", whole
	}
	if key := naming.Singular(words[last]); keyWords[key] && last == 1 && outsiders[words[0]] {
		return "", noun(words)
	} else if keyWords[key] {
		return noun(words[:last]), key
	}
	return noun(words), ""
}

// abbreviations are the short forms of nouns that software uses everywhere.
var abbreviations = map[string]string{
	"repo": "repository", "org": "organization", "organisation": "organization", "app": "application", "env": "environment", "doc": "document",
	"config": "configuration", "msg": "message", "img": "image", "dir": "directory", "db": "database", "acct": "account", "proj": "project",
	"ts": "timestamp",
}

// spelledOut returns a noun in one form, however it is spaced or shortened.
func spelledOut(noun string) string {
	var b strings.Builder
	for word := range strings.SplitSeq(noun, "_") {
		b.WriteString(cmp.Or(abbreviations[word], word))
	}
	return b.String()
}

// akin reports whether two nouns are one.
func akin(a, b string) bool { return a != "" && (a == b || spelledOut(a) == spelledOut(b)) }

// endsWith reports whether a noun is a special case of another: workflow_run of run.
func endsWith(special, general string) bool {
	return akin(special, general) || general != "" && strings.HasSuffix(special, "_"+general)
}

// synonyms returns the names that a key may have in a reply, its own first.
func synonyms(key string) []string {
	for _, sort := range [][]string{opaqueKeys, handleKeys, countedKeys, digestKeys} {
		if slices.Contains(sort, key) {
			return append([]string{key}, sort...)
		}
	}
	return []string{key}
}

// isOpaque reports whether a key is made by the API, so that nobody knows one without asking.
func isOpaque(key string) bool {
	return slices.Contains(opaqueKeys, key) || slices.Contains(digestKeys, key) || key == "token" || key == "arn" || strings.HasSuffix(key, "_id")
}
