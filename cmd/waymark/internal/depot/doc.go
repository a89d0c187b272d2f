// Package depot tests what a large surface relies on, through generated code:
// the generic tools, the budget of an answer, views and staged ops.
package depot

//go:generate go run ../.. gen spec --out api
