package model

import (
	"strings"

	"github.com/waymark/waymark/schema/naming"
)

// The members that an upstream spec's result gains when it names reply headers.
const (
	ReplyHeadersField = "reply_headers"
	ReplyBodyField    = "body" // holds a reply whose type has no room for another member
)

// HeaderField returns the member of reply_headers that holds a header: etag for ETag, x_request_id for X-Request-Id.
func HeaderField(name string) string {
	return strings.Join(naming.LowerWords(strings.ToLower(name)), "_")
}

// HasRoomForHeaders reports whether reply_headers can be a member of a result of this type.
func (t *Type) HasRoomForHeaders() bool { return t.Base().Kind == Struct && !t.Nullable }
