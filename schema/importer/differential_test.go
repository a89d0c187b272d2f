//go:build never

package importer

// These imports keep in go.mod the validator of testdata/e2e/differential, a folder that go mod tidy does not read.
import (
	_ "github.com/getkin/kin-openapi/openapi2conv"
	_ "github.com/getkin/kin-openapi/openapi3filter"
)
