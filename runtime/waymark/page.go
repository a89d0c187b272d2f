package waymark

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/wire"
)

// Cut makes a page of rows that were fetched with one more than limit. When
// that extra row is there, next is the key of the page's last row, which the
// handler is given back as the cursor of the following call.
func Cut[T any](rows []T, limit int, key func(T) string) (items []T, next string) {
	if len(rows) <= limit {
		return rows, ""
	}
	return rows[:limit], key(rows[limit-1])
}

type pageState struct {
	limit      int
	limitGiven bool
	cursor     string // as the caller sent it
	position   string // as the handler wrote it
	query      []byte // the other arguments, with their defaults
	next       string // the cursor of the following page
	restart    bool   // the cursor was refused
}

var (
	badCursor = phrase.Phrase{
		En: "is damaged, or belongs to another query; keep the other arguments as they were, or start from the first page",
		Zh: "已损坏，或不属于这次查询；翻页时其他参数须保持不变，否则请从第一页重新查起",
	}
	moreRemain       = phrase.Phrase{En: "More pages remain.", Zh: "后面还有，可以继续翻页。"}
	forNextPage      = phrase.Phrase{En: "to read the next page", Zh: "想看下一页时"}
	forFirstPage     = phrase.Phrase{En: "to start from the first page", Zh: "想从第一页重新查起时"}
	betweenSentences = phrase.Phrase{En: " ", Zh: ""}
)

func (c *Call) takePageArgs() []FieldError {
	page := c.spec.Page
	if page == nil {
		return nil
	}
	c.page.limit = page.Default
	problems := c.takeArg("limit", func(o wire.Object) {
		if v, ok := o.Optional("limit"); ok {
			c.page.limit, c.page.limitGiven = int(min(max(v.Int(), 1), int64(page.Max))), true
		}
	})
	return append(problems, c.takeArg("cursor", func(o wire.Object) {
		if v, ok := o.Optional("cursor"); ok {
			c.page.cursor = v.String()
		}
	})...)
}

func (c *Call) openPage(encodeArgs func(*wire.Encoder)) error {
	if c.spec.Page == nil {
		return nil
	}
	c.page.query = c.marshal("arguments", encodeArgs)
	if c.page.cursor == "" {
		return nil
	}
	sealed, _ := base64.RawURLEncoding.DecodeString(c.page.cursor)
	if len(sealed) > cursorHead {
		c.page.position = string(sealed[cursorHead:])
		if hmac.Equal([]byte(c.sealCursor(c.page.position)), []byte(c.page.cursor)) {
			return nil
		}
	}
	c.page.restart = true
	return InvalidField("cursor", badCursor.In(c.sentence.Lang))
}

// A cursor is base64url of a version byte, a MAC and the handler's position.
// The MAC covers the spec and its other arguments too.
const (
	cursorVersion = 1
	cursorMAC     = 12
	cursorHead    = 1 + cursorMAC
)

func (c *Call) sealCursor(position string) string {
	sealed := append([]byte{cursorVersion}, c.server.sign("cursor", c.spec.ID, string(c.page.query), position)[:cursorMAC]...)
	return base64.RawURLEncoding.EncodeToString(append(sealed, position...))
}

// sign returns a MAC over the surface's name and the parts.
func (s *Server) sign(parts ...string) []byte {
	text := append([]byte(s.def.Name), 0)
	for _, part := range parts {
		text = append(binary.AppendUvarint(text, uint64(len(part))), part...)
	}
	mac := hmac.New(sha256.New, s.signingKey)
	mac.Write(text)
	return mac.Sum(nil)
}

// Page returns the clamped limit, and the position that the handler gave for
// this page ("" for the first).
func (c *Call) Page() (limit int, position string) { return c.page.limit, c.page.position }

// NextPage turns the handler's position of the following page ("" after the
// last) into the result's has_more and nextCursor.
func (c *Call) NextPage(position string) (hasMore bool, cursor string) {
	if position != "" {
		c.page.next = c.sealCursor(position)
	}
	return position != "", c.page.next
}

func (c *Call) offerNextPage() {
	if c.page.next == "" {
		return
	}
	lang := c.sentence.Lang
	if said := c.sentence.String(); said != "" {
		if last, _ := utf8.DecodeLastRuneInString(said); !unicode.IsPunct(last) {
			c.sentence.Text(fullStop.In(lang))
		}
		c.sentence.Text(betweenSentences.In(lang))
	}
	c.sentence.Text(moreRemain.In(lang))
	c.offerPage(forNextPage, c.page.next)
}

func (c *Call) offerFirstPage() { c.offerPage(forFirstPage, "") }

// offerPage offers this call again, with the arguments that were given, at a cursor.
func (c *Call) offerPage(when phrase.Phrase, cursor string) {
	query, _ := jsontree.Parse(string(c.page.query), 2*jsontree.MaxDepth) // defaults may nest below the caller's values
	c.offer(c.spec, when.In(c.sentence.Lang), nil, func(e *wire.Encoder) {
		for i := range query.Items {
			if arg := &query.Items[i]; c.args.Get(arg.Key) != nil {
				e.Key(arg.Key).Literal(string(arg.Append(nil)))
			}
		}
		if c.page.limitGiven {
			e.Key("limit").Int(int64(c.page.limit))
		}
		if cursor != "" {
			e.Key("cursor").String(cursor)
		}
	})
}
