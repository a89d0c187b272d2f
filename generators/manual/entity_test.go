package manual

import (
	"testing"

	"github.com/waymark/waymark/generators/internal/fixture"
)

func TestEntities(t *testing.T) { fixture.GoldenShop(t, Generate) }
