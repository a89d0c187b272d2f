package skill

import (
	"strings"
	"testing"
	"unicode/utf8"

	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/encoding/yaml"

	"github.com/waymark/waymark/generators/internal/fixture"
	"github.com/waymark/waymark/schema/model"
)

func TestGolden(t *testing.T) { fixture.Golden(t, Generate) }

func TestLargeSurfaceGivesShortValidSkill(t *testing.T) {
	s := fixture.Large(1000)
	s.Name, s.Summary = strings.Repeat("abc_", 30)+"d", model.Text{strings.Repeat("a: \"b\"\n---\n# 工单 <i> \\ \x01", 200)}
	text := string(fixture.Run(t, Generate, s).Data)
	if lines := strings.Count(text, "\n"); lines > 60 {
		t.Errorf("%d lines", lines)
	}
	head, _, _ := strings.Cut(strings.TrimPrefix(text, "---\n"), "\n---\n")
	file, err := yaml.Extract("SKILL.md", head)
	if err != nil {
		t.Fatal(err)
	}
	var front map[string]string
	if err := cuecontext.New().BuildFile(file).Decode(&front); err != nil {
		t.Fatal(err)
	}
	description := front["description"]
	if front["name"] != strings.Repeat("abc-", 15)+"abc" || utf8.RuneCountInString(description) > 1024 || !strings.HasPrefix(description, `a: "b" --- # 工单`) {
		t.Errorf("front matter: %q", front)
	}
}

func TestEntities(t *testing.T) {
	fixture.GoldenShop(t, Generate)
	s := fixture.Shop(t)
	s.Catalog.Generic = true
	text := string(fixture.Run(t, Generate, s).Data)
	for _, member := range []string{"`uses`", "`takes`", "`from`", "`way`"} {
		if !strings.Contains(text, member) {
			t.Errorf("the skill of a generic catalog does not teach %s", member)
		}
	}
}
