package upstream

import (
	"io"
	"net/http"
	"sync"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// pageBuffers holds room for the API's pages. The rows of a page are copied into
// the result, so without it each call would leave its whole reply to the collector.
var pageBuffers = sync.Pool{New: func() any { return new([]byte) }}

// readBody reads a reply. The first of a paged call goes into a borrowed buffer,
// so nothing that outlives the call may keep a string of it without a copy.
func (k *call) readBody(response *http.Response) ([]byte, error) {
	size := min(response.ContentLength, maxReply)
	if response.Body == http.NoBody { // the reply to a HEAD declares a length too
		size = 0
	}
	var room []byte
	borrows := k.Paged && k.borrowed == nil
	if borrows {
		k.borrowed = pageBuffers.Get().(*[]byte)
		room = *k.borrowed
	}
	body, err := jsontree.ReadInto(room, io.LimitReader(response.Body, maxReply+1), size)
	if borrows {
		*k.borrowed = body
	}
	if len(body) > maxReply {
		return nil, errTooLong
	}
	return body, err
}

// release gives back the borrowed buffer, once the result has been copied out of it.
func (k *call) release() {
	const maxKept = 1 << 20
	if k.borrowed != nil && cap(*k.borrowed) <= maxKept {
		clear(*k.borrowed) // a string that was wrongly kept then fails every test, not one in a thousand
		pageBuffers.Put(k.borrowed)
	}
}
