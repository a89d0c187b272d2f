package wire_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/runtime/wire"
)

func TestTheEncoderPlacesCommas(t *testing.T) {
	got, err := wire.Marshal(func(e *wire.Encoder) {
		e.BeginObject()
		e.Key(`a"`).BeginList()
		e.String("[")
		e.Int(math.MinInt64)
		e.Bool(true)
		e.BeginObject()
		e.EndObject()
		e.JSON(nil)
		e.JSON(json.RawMessage(` { "x" : 1.0 } `))
		e.EndList()
		e.Key("at").Time(time.Date(2030, 1, 31, 9, 0, 0, 5e8, time.UTC))
		e.Key("b").Literal("[]")
		e.EndObject()
	})
	const want = `{"a\"":["[",-9223372036854775808,true,{},null,{"x":1.0}],"at":"2030-01-31T09:00:00.5Z","b":[]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestWhatJSONCannotHoldFails(t *testing.T) {
	for want, encode := range map[string]func(*wire.Encoder){
		"no number +Inf": func(e *wire.Encoder) { e.Float(math.Inf(1)); e.Fail("a later reason") },
		"no year 10000":  func(e *wire.Encoder) { e.Time(time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)) },
		"is malformed":   func(e *wire.Encoder) { e.JSON(json.RawMessage(`{`)) },
		"a cycle": func(e *wire.Encoder) {
			for {
				e.BeginList()
			}
		},
	} {
		if data, err := wire.Marshal(encode); data != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %s, %v; want an error with %q", data, err, want)
		}
		if data, err := wire.Marshal((*wire.Encoder).Null); err != nil || string(data) != "null" {
			t.Errorf("after %q, the next value is %s, %v", want, data, err)
		}
	}
}

func TestTheStandardLibraryReadsWhatIsWritten(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 1)), []rune("a\"\\/\x00\x1f\n\u2028<待😀")
	type pair struct {
		Text   string
		Number float64
	}
	for range 500 {
		want := pair{Number: math.Ldexp(random.NormFloat64(), random.IntN(200)-100)}
		for range random.IntN(8) {
			want.Text += string(letters[random.IntN(len(letters))])
		}
		data, err := wire.Marshal(func(e *wire.Encoder) {
			e.BeginObject()
			e.Key("text").String(want.Text)
			e.Key("number").Float(want.Number)
			e.EndObject()
		})
		var got pair
		if err != nil || json.Unmarshal(data, &got) != nil || got != want {
			t.Fatalf("%+v is written as %s, %v", want, data, err)
		}
	}
}
