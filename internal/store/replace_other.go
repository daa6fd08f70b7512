//go:build !windows

package store

import (
	"errors"
	"io"

	"github.com/google/renameio/v2"
)

// replace writes a draft in a folder, and renames it over the file.
func replace(path, drafts string, write func(io.Writer) error) error {
	draft, err := renameio.NewPendingFile(path, renameio.WithTempDir(drafts), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	if err = write(draft); err == nil {
		err = draft.CloseAtomicallyReplace()
	}
	return errors.Join(err, draft.Cleanup())
}
