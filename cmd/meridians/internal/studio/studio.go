// Package studio holds Meridians' generative steps behind one interface.
package studio

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode"

	"github.com/waymark/waymark/runtime/fold"
)

// Studio makes the judgements that a language model could make. It is called
// inside a write transaction, and may be asked again if that is retried.
type Studio interface {
	// Weigh returns the points by which a text should move the belief in a stream's claim.
	Weigh(ctx context.Context, stream, text string) (int64, error)
	// Mentions tells whether a text speaks of a subject.
	Mentions(ctx context.Context, text, subject string) (bool, error)
	// Resolve tells whether a scene's claim came true, and how.
	Resolve(ctx context.Context, scene Scene) (held bool, narration string, err error)
}

// Scene is one round of a game.
type Scene struct {
	Stream      string
	Thesis      string // the player's, or empty
	Odds        int64  // the chance that the claim holds, in percent
	Seed, Round int64
}

// Rules is the default Studio. It understands nothing: it counts English words
// from two lists, matches phrases and throws a seeded die.
type Rules struct{}

const (
	pointsPerWord = 5
	mostPoints    = 15
	negationReach = 2 // words
)

var (
	supporting = set("agreed approved confirmed gain gains grew growth passed recovered reopened restored rise rises rose signed succeeded")
	opposing   = set("blocked canceled cancelled closed delayed denied failed fall falls fell halted loss losses rejected shortage strike")
	negating   = set("never no not without")
)

func set(list string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		members[word] = true
	}
	return members
}

// Weigh counts each listed word once, and the other way round just after a negation.
func (Rules) Weigh(_ context.Context, _, text string) (int64, error) {
	var points int64
	counted, negatedUntil := map[string]bool{}, -1
	words := strings.FieldsFunc(fold.Text(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	for i, word := range words {
		switch {
		case negating[word]:
			negatedUntil = i + negationReach
		case counted[word] || !supporting[word] && !opposing[word]:
		case supporting[word] == (i > negatedUntil):
			points, counted[word] = points+pointsPerWord, true
		default:
			points, counted[word] = points-pointsPerWord, true
		}
	}
	return min(max(points, -mostPoints), mostPoints), nil
}

// Mentions looks for the subject anywhere in the text, whatever its letter case and spacing.
func (Rules) Mentions(_ context.Context, text, subject string) (bool, error) {
	return strings.Contains(fold.Text(text), fold.Text(subject)), nil
}

// Resolve throws a die of 100 sides that the seed and the round decide. It ignores the thesis.
func (Rules) Resolve(_ context.Context, scene Scene) (bool, string, error) {
	sum := sha256.Sum256(fmt.Append(nil, scene.Seed, scene.Round))
	throw := int64(binary.BigEndian.Uint32(sum[:]))%100 + 1
	held, verb := throw <= scene.Odds, "fails"
	if held {
		verb = "holds"
	}
	return held, fmt.Sprintf("The claim %s needed %d or less, and the die shows %d: it %s.", scene.Stream, scene.Odds, throw, verb), nil
}
