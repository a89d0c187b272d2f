// Package release holds today's code to what each release offered and stored.
// Each release has a folder of fixtures here, which TestRecord made from its
// checkout. .ci/release.sh runs the tests, and docs/compatibility.md describes them.
package release
