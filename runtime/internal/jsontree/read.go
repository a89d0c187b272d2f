package jsontree

import (
	"errors"
	"io"
)

// Grow makes room for more bytes by doubling. Append alone grows a large buffer
// by a quarter, and so leaves four times its size behind as garbage.
func Grow(buf []byte, more int) []byte {
	if cap(buf)-len(buf) >= more {
		return buf
	}
	return append(make([]byte, 0, max(2*cap(buf), len(buf)+more)), buf...)
}

// ReadAll reads r to its end, as [io.ReadAll] does. Size is the length that the
// sender declared, or -1. It takes that on trust only once a sixteenth has come,
// and then reads the rest in place.
func ReadAll(r io.Reader, size int64) ([]byte, error) { return ReadInto(nil, r, size) }

// ReadInto is [ReadAll] that starts in the room of buf, whose contents it overwrites.
func ReadInto(buf []byte, r io.Reader, size int64) ([]byte, error) {
	const maxAhead, trust = 128 << 10, 16
	data := buf[:0]
	if size < 0 && cap(data) == 0 {
		return io.ReadAll(r)
	}
	data = Grow(data, int(min(size+1, maxAhead)))
	for {
		if len(data) == cap(data) {
			more := len(data)
			if rest := size + 1 - int64(len(data)); rest > 0 && size <= trust*int64(len(data)) {
				more = int(rest)
			}
			data = append(make([]byte, 0, len(data)+more), data...)
		}
		n, err := r.Read(data[len(data):cap(data)])
		if data = data[:len(data)+n]; errors.Is(err, io.EOF) {
			return data, nil
		} else if err != nil {
			return data, err
		}
	}
}
