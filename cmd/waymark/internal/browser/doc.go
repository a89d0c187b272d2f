// Package browser tests the map and its console in headless Chromium. The
// checks themselves are map.ts and console.ts in testdata/clients.
package browser
