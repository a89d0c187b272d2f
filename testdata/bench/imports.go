//go:build tidy

package main

// The programs written into _work import these, where go mod tidy does not look.
import (
	_ "github.com/waymark/waymark/runtime/script"
	_ "github.com/waymark/waymark/runtime/serve"
	_ "github.com/waymark/waymark/runtime/store/sqlite"
)
