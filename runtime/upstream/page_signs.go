package upstream

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// unknown is the total of a reply that does not count the list's rows.
const unknown = -1

// signs are what a reply says about the rest of its list. A spec declares where
// they are. Those that it does not declare are looked for under their usual
// names, and can show that more rows follow, but never that none do.
type signs struct {
	next       string // the cursor or link of the next page, if the style takes one
	nextIsJSON bool   // that cursor is a number, a list or an object
	total      int    // the count of all rows, or unknown
	more, last bool   // it says that more rows follow, or that none do
	leadsOn    bool   // it has a cursor or a link that the spec does not follow
	declared   bool   // it has one of the signs that the spec declares
	partial    bool   // it says that the API left rows out, as a search that ran out of time does
}

// The usual names of signs, and of the objects that hold them, as [plain] writes them.
var (
	totalNames  = strings.Fields("total totalcount totalitems totalresults totalelements totalrecords totalentries totalrows totalhits totalsize odatacount")
	pagesNames  = strings.Fields("totalpages pagecount")
	moreNames   = strings.Fields("hasmore hasnext hasnextpage more moreresults istruncated truncated")
	lastNames   = strings.Fields("islast islastpage")
	nextNames   = strings.Fields("next nextcursor nextpagetoken nexttoken nextmarker nextpage nextoffset nexturl nextlink nextpageurl odatanextlink continuationtoken continue lastevaluatedkey")
	gapNames    = strings.Fields("incompleteresults incompletesearch timedout ispartial partialresults")
	holderNames = strings.Fields("meta metadata responsemetadata pagination paging pageinfo page links cursor cursors")

	totalHeaders = []string{"X-Total-Count", "X-Total", "Total-Count", "X-Pagination-Total-Count"}
	nextHeaders  = []string{"X-Next-Page", "X-Next-Cursor", "X-Next-Page-Token", "X-Continuation-Token"}
)

// plain returns a name's letters and digits in lower case, so that it matches in any case style.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// told returns the value at a place in a reply, or nil. A place is a dotted path, or "header:" and a header's name.
func (r *reply) told(place string) *jsontree.Node {
	name, inHeader := strings.CutPrefix(place, "header:")
	switch {
	case place == "":
		return nil
	case !inHeader:
		return at(&r.value, place)
	case r.header.Get(name) == "":
		return nil
	}
	return new(str(r.header.Get(name)))
}

// count reads a number of rows, which may be text, end a range such as 0-24/319, or be an object's value.
func count(n *jsontree.Node) int {
	written := cmp.Or(n.Get("value"), n).Scalar()
	total, err := strconv.Atoi(strings.TrimSuffix(written[strings.LastIndexByte(written, '/')+1:], ".0"))
	if err != nil || total < 0 {
		return unknown
	}
	return total
}

// flag reads a yes or a no, which may be text or a digit. Anything else is neither.
func flag(n *jsontree.Node) (yes, no bool) {
	value, err := strconv.ParseBool(n.Scalar())
	return value, err == nil && !value
}

// readSigns returns the signs in the reply for the page at pos.
func (k *call) readSigns(r *reply, pos position) signs {
	p := &k.Paging
	next, more, total := r.told(p.Next), r.told(p.More), r.told(p.Total)
	s := signs{total: count(total), declared: next != nil || more != nil || total != nil}
	s.more, s.last = flag(more)
	hasNext := next != nil && next.Kind != jsontree.Bool && (next.Str() != "" || next.Kind == jsontree.Number || next.Len() > 0)
	switch {
	case p.Style == "link":
		s.next = k.within(r, cmp.Or(next.Str(), next.Get("href").Str(), next.Get("url").Str(), link(r.header, "next")))
	case p.Style == "cursor" && hasNext:
		s.next, s.nextIsJSON = text(next), next.Kind != jsontree.String
	default:
		s.leadsOn = hasNext && !s.last
	}
	if p.Style == "none" {
		return s
	}
	usual := k.usualSigns(r, pos)
	s.partial = usual.partial || deniesSuccess(&r.value)
	if s.total == unknown {
		s.total = usual.total
	}
	if !s.last {
		s.more = s.more || usual.more
		s.leadsOn = s.leadsOn || next == nil && usual.leadsOn && !usual.last
	}
	return s
}

// usualSigns returns the signs that a reply has under their usual names.
func (k *call) usualSigns(r *reply, pos position) signs {
	s := signs{total: unknown, leadsOn: link(r.header, "next") != ""}
	for _, name := range totalHeaders {
		s.total = max(s.total, count(new(str(r.header.Get(name)))))
	}
	if span := r.header.Get("Content-Range"); !strings.HasPrefix(span, "bytes") {
		s.total = max(s.total, count(new(str(span))))
	}
	s.leadsOn = s.leadsOn || slices.ContainsFunc(nextHeaders, func(name string) bool { return r.header.Get(name) != "" })
	pagesRead := 1
	if current, err := strconv.Atoi(pos.At); err == nil && k.Paging.Style == "page" {
		pagesRead = current - k.Paging.First + 1
	}
	eachBeside(&r.value, k.Items, func(name string, member *jsontree.Node) {
		switch yes, no := flag(member); {
		case slices.Contains(totalNames, name):
			s.total = max(s.total, count(member))
		case slices.Contains(pagesNames, name) && (k.Paging.Style == "page" || k.Paging.Style == ""):
			s.more = s.more || count(member) > pagesRead
		case slices.Contains(moreNames, name):
			s.more, s.last = s.more || yes, s.last || no
		case slices.Contains(lastNames, name):
			s.more, s.last = s.more || no, s.last || yes
		case slices.Contains(gapNames, name):
			s.partial = s.partial || yes
		case slices.Contains(nextNames, name):
			s.leadsOn = s.leadsOn || !isZero(member) && member.Text != "-1"
		}
	})
	if counted := count(r.value.Get("count")); s.total == unknown && counted != pos.Size { // it may only repeat the size
		s.total = counted
	}
	return s
}

// eachBeside visits, with their plain names, the members of an object, of the
// objects on the dotted path to its rows, and of those such as meta.
func eachBeside(n *jsontree.Node, rows string, visit func(name string, member *jsontree.Node)) {
	if n.Kind != jsontree.Object {
		return
	}
	step, rest, _ := strings.Cut(rows, ".")
	var member jsontree.Node
	for _, member = range n.All() {
		switch name := plain(member.Key); {
		case member.Key == step:
			eachBeside(&member, rest, visit)
		case slices.Contains(holderNames, name):
			eachBeside(&member, "", visit)
		default:
			visit(name, &member)
		}
	}
}
