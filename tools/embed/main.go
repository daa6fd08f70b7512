// Embed rewrites the Go bundle that package export embeds, and the fitted
// numbers among the C files. Run it as
//
//	go generate ./internal/export
package main

import (
	"log"
	"os"

	"example.com/battleship/internal/export"
	"example.com/battleship/tools/bundle"
)

func main() {
	source, err := bundle.File(bundle.Submission)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("submission.txt", source, 0o644); err != nil {
		log.Fatal(err)
	}
	settings, err := export.CSettings(export.Defaults())
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("c/"+export.CSettingsFile, settings, 0o644); err != nil {
		log.Fatal(err)
	}
	log.SetFlags(0)
	log.Printf("the bundle takes %d bytes of %d", len(source), bundle.Submission.MaxSize)
}
