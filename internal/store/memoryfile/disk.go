package memoryfile

import (
	"fmt"
	"os"

	"github.com/rogpeppe/go-internal/robustio"

	"example.com/battleship/internal/store"
)

func readRegular(path string, limit int64) ([]byte, error) {
	if err := store.CheckRegular(path); err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > limit {
		return nil, fmt.Errorf("larger than %d bytes, which no memory file is", limit)
	}
	return robustio.ReadFile(path) // Windows refuses while a writer renames the file
}
