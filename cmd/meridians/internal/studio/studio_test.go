package studio

import "testing"

func TestWeigh(t *testing.T) {
	for text, want := range map[string]int64{
		"":                                   0,
		"Surprise enterprise":                0,
		"SIGNED, signed and signed":          5,
		"not yet approved":                   -5,
		"no strike":                          5,
		"not one of them failed":             -5,
		"closed, delayed, halted and denied": -15,
	} {
		if got, _ := (Rules{}).Weigh(t.Context(), "s", text); got != want {
			t.Errorf("%q weighs %d, want %d", text, got, want)
		}
	}
}

func TestClaimsHoldAsOftenAsTheirOdds(t *testing.T) {
	for _, odds := range []int64{1, 30, 99} {
		var held int64
		for seed := range int64(10_000) {
			if ok, _, _ := (Rules{}).Resolve(t.Context(), Scene{Odds: odds, Seed: seed, Round: 1}); ok {
				held++
			}
		}
		if held < odds*100-90 || held > odds*100+90 {
			t.Errorf("at %d%%, %d of 10,000 claims held", odds, held)
		}
	}
}
