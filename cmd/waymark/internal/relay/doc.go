// Package relay tests machines through generated code. Its spec has a ring of
// two domains with every outcome and every verb, and a machine of triggers.
package relay

//go:generate go run ../.. gen spec --out api
