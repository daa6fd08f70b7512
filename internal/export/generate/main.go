// Generate rewrites the bundle that package export embeds. Run it as
//
//	go generate ./internal/export
package main

import (
	"log"
	"os"

	"example.com/battleship/internal/export/bundle"
)

func main() {
	source, err := bundle.File(bundle.Submission)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("submission.txt", source, 0o644); err != nil {
		log.Fatal(err)
	}
	log.SetFlags(0)
	log.Printf("the bundle takes %d bytes of %d", len(source), bundle.Submission.MaxSize)
}
