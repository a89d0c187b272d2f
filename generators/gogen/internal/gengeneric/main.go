// Gengeneric writes the generated part of runtime/internal/generic into the
// current folder. That package runs it through go generate.
package main

import (
	"log"
	"os"

	"github.com/waymark/waymark/generators/gogen"
)

func main() {
	file, err := gogen.Generic()
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(file.Name, file.Data, 0o644); err != nil {
		log.Fatal(err)
	}
}
