package parts_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/parts"
	"github.com/waymark/waymark/runtime/internal/parts/partstest"
)

// random returns a value of about size bytes.
func random(rng *rand.Rand, size, depth int) jsontree.Node {
	switch kind := rng.IntN(5); {
	case size < 8:
		return []jsontree.Node{{}, {Kind: jsontree.Number, Text: "12345678901234567890.5"}, {Kind: jsontree.List}, {Kind: jsontree.Object}, {Kind: jsontree.String}}[kind]
	case kind == 0 || depth == 0:
		var text strings.Builder
		for letters := []rune("ab 值😀\"\\\n\r\x01"); text.Len() < size; {
			text.WriteRune(letters[rng.IntN(len(letters))])
		}
		return jsontree.Node{Kind: jsontree.String, Text: text.String()}
	}
	n := jsontree.Node{Kind: []jsontree.Kind{jsontree.List, jsontree.Object}[rng.IntN(2)]}
	count := 1 + rng.IntN([]int{1, 4, 12, size / 8}[rng.IntN(4)])
	for i := range count {
		item := random(rng, rng.IntN(2*size/count+1), depth-1)
		item.Key = []string{"", "a/", "~", "\"值"}[rng.IntN(4)] + strconv.Itoa(i)
		n.Items = append(n.Items, item)
	}
	return n
}

func cut(t *testing.T, value, at string, room int) parts.Part {
	t.Helper()
	reader, err := parts.Open([]byte(value), at)
	if err != nil {
		t.Fatal(err)
	}
	part, ok := reader.Cut(room)
	if !ok || len(part.JSON) > room {
		t.Fatalf("with room for %d bytes: %v, and the part has %d", room, ok, len(part.JSON))
	}
	return part
}

func readAll(t *testing.T, value string, room func() int) {
	t.Helper()
	var whole partstest.Whole
	for part := cut(t, value, "", room()); ; part = cut(t, value, part.Next, room()) {
		if whole.Add(t, part.JSON); part.Next == "" {
			break
		}
	}
	if whole.String() != value {
		t.Fatalf("the parts add up to\n%.300s\nand not to\n%.300s", whole.String(), value)
	}
}

func TestPartsAddUpToTheValue(t *testing.T) {
	for seed := range uint64(120) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 0))
			value := random(rng, rng.IntN(20_000), 6)
			readAll(t, string(value.JSON()), func() int { return 900 + rng.IntN(3000) })
		})
	}
}

func TestDeepValue(t *testing.T) {
	readAll(t, strings.Repeat("[", 200)+strconv.Quote(strings.Repeat("x", 9000))+strings.Repeat(",1]", 200), func() int { return 3000 })
}

func issue(title, body string) string {
	return fmt.Sprintf(`{"title":%q,"body":%q,"tags":[%s0],"state":"open"}`, title, strings.Repeat(body, 5000), strings.Repeat("0,", 5000))
}

func TestTheFirstPartKeepsWhatIsShort(t *testing.T) {
	part := cut(t, issue("t", "值"), "", 1000)
	if got := fmt.Sprint(part.Cuts); got != "[{/body characters 107 5000} {/tags items 159 5001}]" || !strings.Contains(string(part.JSON), `"state":"open"`) {
		t.Errorf("got %s in %s", got, part.JSON)
	}
}

func TestAChangeIsNeverSpliced(t *testing.T) {
	next := cut(t, issue("t", "a"), "", 1000).Next
	for _, changed := range []string{issue("t", "b"), "null", `{"title":"t"}`} {
		if _, err := parts.Open([]byte(changed), next); !errors.Is(err, parts.ErrChanged) {
			t.Errorf("%.30s: got %v", changed, err)
		}
	}
	if cut(t, issue("t", "a"), next, 1000).Changed || !cut(t, issue("a longer title", "a"), next, 1000).Changed {
		t.Error("only a change in what was read should be marked")
	}
}

func TestANumberIsNeverCut(t *testing.T) {
	reader, _ := parts.Open([]byte("["+strings.Repeat("1", 2000)+"]"), "")
	if part, ok := reader.Cut(1000); ok {
		t.Errorf("got %s", part.JSON)
	}
}

func FuzzBookmark(f *testing.F) {
	value := []byte(issue("t", "值"))
	reader, _ := parts.Open(value, "")
	first, _ := reader.Cut(1000)
	f.Add(first.Next)
	f.Add(first.Next[:len(first.Next)-1])
	f.Fuzz(func(t *testing.T, bookmark string) {
		if reader, err := parts.Open(value, bookmark); err == nil {
			if part, ok := reader.Cut(1000); ok {
				if _, err := jsontree.Scan(string(part.JSON), 10); err != nil || len(part.JSON) > 1000 {
					t.Errorf("got %s, %v", part.JSON, err)
				}
			}
		}
	})
}
