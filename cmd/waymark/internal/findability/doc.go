// Package findability measures how often the search of a large imported surface
// finds the operation that a task phrase means. It holds only tests.
package findability
