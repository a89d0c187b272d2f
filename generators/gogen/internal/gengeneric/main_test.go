package main

import (
	"os"
	"strings"
	"testing"

	"github.com/waymark/waymark/generators/gogen"
)

func TestTheRuntimeMatchesTheDeclaration(t *testing.T) {
	file, err := gogen.Generic()
	if err != nil {
		t.Fatal(err)
	}
	committed, err := os.ReadFile("../../../../runtime/internal/generic/" + file.Name)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(committed), "\r\n", "\n") != string(file.Data) {
		t.Errorf("%s is out of date; run go generate ./runtime/internal/generic", file.Name)
	}
}
