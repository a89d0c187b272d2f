// Package fleet tests a served binary as it runs on a network: behind tokens,
// and as replicas that share a database.
package fleet
