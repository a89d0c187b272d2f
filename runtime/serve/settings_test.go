package serve

import (
	"fmt"
	"testing"
)

// A rate that is taken means the same when it is written out again.
func FuzzRate(f *testing.F) {
	for _, seed := range []string{"20/s", " 600 / Minute ", "100/5m", "1/1h 30m", "-1/s", "5/0s", "9223372036854775807/1ns", "/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		calls, per := parseRate(text)
		if calls <= 0 || per <= 0 {
			return
		}
		if again, period := parseRate(fmt.Sprintf("%d/%v", calls, per)); again != calls || period != per {
			t.Fatalf("%d in %v came back as %d in %v", calls, per, again, period)
		}
	})
}
