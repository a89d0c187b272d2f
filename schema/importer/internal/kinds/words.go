package kinds

import (
	"slices"
	"strings"
)

// effect is what a word says that an operation does.
type effect int

const (
	nothing  effect = iota
	computes        // it works something out, which some APIs also store
	reads
	changes
	destroys
)

// usage is how a word is used in the names of APIs.
type usage int

const (
	asVerb   usage = iota // hardly ever as anything else: rotate
	asEither              // as often for a thing: reset, search
	asNoun                // mostly for a thing, or as an adjective: import, open
)

// verb is a word of the lexicon. The zero verb stands for none.
type verb struct {
	word   string
	effect effect
	usage  usage
}

func (v verb) writes() bool { return v.effect >= changes }

var lexicon = func() map[string]verb {
	all := map[string]verb{}
	add := func(e effect, u usage, words string) {
		for word := range strings.FieldsSeq(words) {
			all[word] = verb{word, e, u}
		}
	}
	add(reads, asVerb, "get mget describe retrieve find browse paginate enumerate msearch autocomplete typeahead suggest exists")
	add(reads, asEither, "list search query filter count lookup look read view show fetch download aggregate")
	add(computes, asEither, `validate check preview calculate compute estimate evaluate render compare lint explain simulate
		analyze parse inspect introspect translate predict match scan select load`)
	add(changes, asVerb, `create add insert upsert append modify rename save submit send resend publish unpublish rotate regenerate renew
		enable disable activate deactivate reactivate suspend unsuspend resume approve reject deny accept decline confirm acknowledge dismiss
		assign unassign attach detach subscribe unsubscribe unlock unblock unban unfollow unlink unarchive undelete undo unset unmute unpin
		register enroll logout signout logoff signup reboot restart shutdown rebuild reindex reload rerun redeploy abort cancel
		increment decrement consume dequeue enqueue redeem acquire allocate disconnect promote demote toggle apply initiate notify indicate`)
	add(changes, asEither, `update set reset edit change replace write put patch start stop pause refresh sync trigger restore upgrade retry
		rollback login signin authorize verify generate move join leave kick ban mute mark pop claim receive reserve migrate make`)
	add(changes, asNoun, `import upload open close complete archive lock merge transfer schedule share invite push install copy clone
		exchange connect grant issue order pay charge refund vote follow star like pin block deploy record store track request`)
	add(destroys, asVerb, `delete del remove destroy revoke purge erase wipe truncate terminate uninstall expunge discard prune kill
		invalidate deregister unregister evict obliterate deprovision decommission`)
	add(destroys, asEither, "clear flush drop")
	add(destroys, asNoun, "trash empty")
	return all
}()

var (
	// fillers stand beside a verb and do not change what it does.
	fillers = strings.Fields("bulk batch multi all many continue async permanently force soft hard this the endpoint api method will to admin do")
	// states end a name that is about an action rather than for it, as reset_status is.
	states = strings.Fields(`status state history log logs info details progress result results preview job jobs task tasks request requests
		options settings config policy policies rules reason reasons count stats url link form page time date schedule list protection markers`)
	// qualifiers start such a name, as in can_delete.
	qualifiers = strings.Fields("can is has should last latest next pending auto")
	// reports are what only a read is named for.
	reports = strings.Fields("info history stats statistics counts details summary totals facets aggregations suggestions")
	// minted things are often made by the call that is said to get them.
	minted = strings.Fields("token session credential credentials ticket lock lease otp nonce challenge")

	conjunctions = strings.Fields("or and then")
	articles     = strings.Fields("a an the")
)

func last(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

func withoutFillers(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(fillers, word) })
}

// verbOfName returns the verb of an identifier, where it may come first, last or after a prefix: deleteUser, user_delete, repos/list-tags.
func verbOfName(words []string) verb {
	var found verb
	for i, word := range words {
		if i > 0 && slices.Contains([]string{"log", "sign"}, words[i-1]) { // log_out is logout
			word = words[i-1] + word
		}
		switch v := lexicon[word]; {
		case v.effect == nothing:
		case v.usage == asVerb && (found.effect == nothing || found.usage == asNoun || i == len(words)-1):
			return joined(v, words[i:])
		case found.effect == nothing:
			found = v
		}
	}
	return joined(found, words)
}

// verbOfSentence returns the verb that a sentence starts with, as "Delete" or "Deletes".
func verbOfSentence(words []string) verb {
	if words = withoutFillers(words); len(words) == 0 {
		return verb{}
	}
	if len(words) > 1 && slices.Contains([]string{"log", "logs", "sign", "signs"}, words[0]) && slices.Contains(words, "out") {
		return lexicon["logout"]
	}
	return joined(inflected(words[0]), words)
}

func inflected(word string) verb {
	for _, ending := range [][2]string{{"", ""}, {"s", ""}, {"es", ""}, {"ies", "y"}} {
		if stem, ok := strings.CutSuffix(word, ending[0]); ok && lexicon[stem+ending[1]].effect != nothing {
			return lexicon[stem+ending[1]]
		}
	}
	return verb{}
}

// joined returns the gravest of a verb and those that a conjunction joins to it, as in get_or_create.
func joined(v verb, words []string) verb {
	for i := 1; i < len(words) && v.effect != nothing; i++ {
		other := lexicon[words[i]]
		if other.effect == nothing && inflected(words[i]).usage == asVerb { // "and creates" is a verb, but "and updates" may be things
			other = inflected(words[i])
		}
		if slices.Contains(conjunctions, words[i-1]) && other.effect > v.effect && (other.usage != asNoun || i == 2) {
			v = other
		}
	}
	return v
}

// aboutAction reports whether a name tells of an action without asking for it.
func aboutAction(words []string) bool {
	return len(words) > 1 && (slices.Contains(states, last(words)) || slices.Contains(qualifiers, words[0]))
}
