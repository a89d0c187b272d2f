package fold_test

import (
	"testing"

	"github.com/waymark/waymark/runtime/fold"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"Straße":            "strasse",
		" ＡＢ\u3000\t c\r\n": "ab c",
		"Cafe\u0301":        "café",
		"待办，事项":             "待办,事项",
	} {
		if got := fold.Text(text); got != want {
			t.Errorf("%q folds to %q, want %q", text, got, want)
		}
	}
}
