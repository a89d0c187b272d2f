package say

import (
	"math"
	"testing"
)

func TestCategoriesFollowCLDR(t *testing.T) {
	for _, c := range []struct {
		lang string
		n    int64
		want string
	}{
		{"en", 1, "one"}, {"en", -1, "one"}, {"en", 0, "other"}, {"en", 1000001, "other"}, {"en", math.MinInt64, "other"},
		{"zh", 1, "other"}, {"fr", 0, "one"}, {"ru", 22, "few"}, {"ru", 11, "many"}, {"ru", 9007199254740991, "one"}, {"ar", 2, "two"},
	} {
		if got := (&Sentence{Lang: c.lang}).Plural(c.n); got != c.want {
			t.Errorf("%d in %s is %s, want %s", c.n, c.lang, got, c.want)
		}
	}
	if got := (&Sentence{Lang: "en"}).PluralFloat(1.5); got != "other" {
		t.Errorf("1.5 in en is %s", got)
	}
}

func TestNumbersAreGroupedByLanguage(t *testing.T) {
	if got := (&Sentence{Lang: "de"}).IntNumber(1234567).Text(" ").FloatNumber(1234.5).String(); got != "1.234.567 1.234,5" {
		t.Errorf("got %q", got)
	}
}
