// Package sampler tests generated code where it runs. Its spec holds every
// construct of the language and the inputs that are hardest on a generator; the
// output is committed in api, so that the linter reads it too.
package sampler

//go:generate go run ../.. gen spec --out api
