package probe

import (
	"bytes"
	"io"
	"sync"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// tap copies what a server sends while its tools are listed, since the SDK
// rounds the integers in their schemas and examples.
type tap struct {
	mu   sync.Mutex
	on   bool
	data []byte
}

func (t *tap) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.on && len(t.data) < maxAnswer {
		t.data = append(t.data, data...)
	}
	return len(data), nil
}

// around returns a stream that the tap listens to.
func (t *tap) around(stream io.ReadCloser) io.ReadCloser {
	_, _ = t.Write([]byte{'\n'}) // the last stream may have left its line open
	return struct {
		io.Reader
		io.Closer
	}{io.TeeReader(stream, t), stream}
}

// turn starts or stops the copying, and returns what was copied before.
func (t *tap) turn(on bool) []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	data := t.data
	t.on, t.data = on, nil
	return data
}

// exactTools finds tools, by name, in lines of JSON-RPC or server-sent events.
func exactTools(data []byte) map[string]jsontree.Node {
	tools := map[string]jsontree.Node{}
	for line := range bytes.Lines(data) {
		if message, err := jsontree.Parse(string(bytes.TrimPrefix(line, []byte("data:"))), answerDepth); err == nil {
			for _, tool := range message.Get("result").Get("tools").Children() {
				tools[tool.Get("name").Scalar()] = tool
			}
		}
	}
	return tools
}
