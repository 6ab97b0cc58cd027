// Command reference is run by `make generate`, in the repository's root.
package main

import (
	"context"
	"log"

	"github.com/bookend-dev/bookend/test/reference"
)

func main() {
	if err := reference.Write(context.Background(), "."); err != nil {
		log.Fatal(err)
	}
}
