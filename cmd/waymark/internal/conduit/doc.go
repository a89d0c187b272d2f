// Package conduit tests upstream specs, through generated code and against local servers.
package conduit

//go:generate go run ../.. gen spec --out api
