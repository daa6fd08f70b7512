package store

import (
	"errors"
	"io"
	"os"

	"github.com/rogpeppe/go-internal/robustio"
)

// replace writes a draft in a folder, and renames it over the file. On Windows
// renameio would write in place, and a failed write would lose the old text.
func replace(path, drafts string, write func(io.Writer) error) error {
	draft, err := os.CreateTemp(drafts, ".battleship-draft-")
	if err != nil {
		return err
	}
	if err = errors.Join(write(draft), draft.Sync(), draft.Close()); err == nil {
		err = robustio.Rename(draft.Name(), path) // it is refused while a reader has the file open
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
